// The cards, and how to draw one.

#import "@local/data:0.0.0": cards, job
#import "cards.typ" as usual
#import "kit.typ": font
#import sys.inputs.template as template

#let style = (
  width: job.size.at(0) * 1mm,
  height: job.size.at(1) * 1mm,
  bleed: job.bleed * 1mm,
  save_ink: job.save_ink,
)
#if "front" not in dictionary(template) and "back" not in dictionary(template) {
  panic("it defines neither `front(card, style)` nor `back(card, style)`")
}
#let sides = dictionary(usual) + dictionary(template)

// A card's `front` or `back`, cut off at the edge of its bleed.
#let drawn(number, side) = block(inset: style.bleed, clip: true, breakable: false, {
  set text(font: font, size: 10pt, hyphenate: false, overhang: false)
  set align(top + left)
  block(width: style.width, height: style.height, sides.at(side)(cards.at(number), style))
})
