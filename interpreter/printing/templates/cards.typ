// How cards are drawn. `rules-run print GAME --template FILE` uses your copy of this file.
//
// `front` and `back` each fill a box of the card's size, and may draw `style.bleed` beyond it. If you leave one out, the
// usual one is used. docs/print.md lists what `card` and `style` hold.

#import "/rules-run/kit.typ": emblem, fitted, ink, paper, written

// A millimetre on a poker card, and in proportion on others.
#let unit(style) = {
  let (width, height) = (style.width.mm(), style.height.mm())
  1mm * calc.min(calc.sqrt(width * height / (63.5 * 88.9)), width / 50, height / 70)
}

#let middle(body) = place(center + horizon, body)
#let tint(colour, share) = color.mix((colour, share), (paper, 100% - share), space: rgb)

// A line of large letters, no wider than `width`.
#let large(words, size, width, colour) = {
  let at(size) = text(size, colour, weight: "bold", top-edge: "cap-height", bottom-edge: "baseline", words)
  at(size * calc.min(1, 0.99 * (width / calc.max(1pt, measure(at(size)).width))))
}

// It fills the room, unless that would crop more than a third of it.
#let picture(file, u, width, height) = {
  let shape = measure(image(file))
  let across = calc.min(width, 1.5 * height * (shape.width / shape.height))
  let down = calc.min(height, 1.5 * width * (shape.height / shape.width))
  middle(block(radius: 1.5 * u, clip: true, image(file, width: across, height: down, fit: "cover")))
}

// What stands in for a picture: the card's number and suit, or its kind's emblem.
#let medallion(card, style, u, size) = {
  let (colour, deep) = (rgb(card.paint.colour), rgb(card.paint.deep))
  if not style.save_ink {
    middle(circle(radius: size / 2, fill: paper.lighten(40%), stroke: 0.25 * u + tint(deep, 55%)))
  }
  let beads = (paint: tint(deep, 65%), thickness: 0.012 * size, cap: "round", dash: (0pt, size * 0.04046))
  middle(circle(radius: size * 0.4636, stroke: beads))
  middle(if card.numbered {
    large(card.index + card.glyph, size * 0.56, size * 0.72, deep)
  } else if card.glyph != "" {
    large(card.glyph, size * 0.9, size * 0.72, deep)
  } else {
    emblem(card.emblem, size * 0.8, fill: if not style.save_ink { colour }, stroke: deep, thickness: 2)
  })
}

// Symbols, text and details, which shrink together.
#let wording(card, style, u, width, height) = {
  let deep = rgb(card.paint.deep)
  let (fill, stroke) = (if not style.save_ink { tint(deep, 13%) }, 0.15 * u + tint(deep, 55%))
  let symbol(words) = box(inset: (x: 0.5em, y: 0.33em), radius: 0.7em, fill: fill, stroke: stroke, words)
  let body = {
    set par(spacing: 0.85em, linebreaks: "optimized")
    set text(costs: (runt: 5000%)) // against a last line of one word
    set align(center)
    if card.symbols != () { text(0.88em, weight: "bold", par(leading: 0.3em, card.symbols.map(symbol).join(" "))) }
    if card.text != "" { written(card.text) }
    if card.details != () { text(0.8em, ink.lighten(20%), style: "italic", written(card.details.join(" · "))) }
  }
  let words = (card.text, ..card.symbols, ..card.details).join(" ")
  let size = calc.max(if card.text == "" { 5 * u } else { 3.9 * u }, 8pt)
  fitted(card, "text", width, 0.76 * height, body: body, words: words, size: size, ideal: 0.42 * height)
}

#let front(card, style) = {
  set text(ink, top-edge: 0.68em, bottom-edge: -0.08em)
  set par(leading: 0.42em)
  context {
    let u = unit(style)
    let (colour, deep) = (rgb(card.paint.colour), rgb(card.paint.deep))
    let on-frame = if style.save_ink { deep } else { rgb(card.paint.on_colour) }
    let outline = if style.save_ink or card.paint.on_colour != "#ffffff" { 0.25 * u + deep }
    let (edge, head, foot, inset) = (3.2 * u, 14.6 * u, 8.2 * u, 2.2 * u)
    let area(x, y, width, height, body, ..look) = place(dx: x, dy: y, block(width: width, height: height, ..look, body))
    // Bold words on the frame, in the middle of a strip's height.
    let strip(part, words, x, y, width, height, side, ..sizes) = if words != "" {
      let body = text(on-frame, weight: "bold", align(side, written(words)))
      let made = fitted(card, part, width, height, body: body, words: words, ..sizes)
      place(dx: x, dy: y + (height - made.height) / 2, made.body)
    }
    if not style.save_ink { place(rect(width: 100%, height: 100%, outset: style.bleed, fill: colour)) }

    // The corner is what shows of a card in a fanned hand.
    let (index, tall) = (card.index + card.glyph, 9.4 * u)
    let wide = if index.clusters().len() > 2 or card.index != "" and card.glyph != "" { 13 * u } else { tall }
    let sign = if index == "" { emblem(card.emblem, 7.4 * u, fill: deep) } else { large(index, 7 * u, wide - 2.8 * u, deep) }
    area(edge, edge, wide, tall, middle(sign), radius: tall / 2, fill: if not style.save_ink { paper }, stroke: outline)
    strip("name", card.name, edge + wide + inset, edge, style.width - 2 * edge - wide - inset, tall, start, size: 6.4 * u)

    let (width, height) = (style.width - 2 * edge, style.height - head - foot)
    let wash = gradient.linear((tint(colour, 26%), 0%), (paper, 66%), (paper, 100%), dir: ttb, space: rgb)
    area(edge, head, width, height, none, radius: 2.6 * u, fill: if not style.save_ink { wash }, stroke: outline)

    let (width, height) = (width - 2 * inset, height - 2 * inset)
    let above = height
    if card.text != "" or card.symbols != () or card.details != () {
      let words = wording(card, style, u, width, height)
      // Pictures are all of one size, unless a long text needs the room.
      let below = calc.max(words.height + u, 0.33 * height)
      place(dx: edge + inset, dy: head + inset + height - (below + words.height) / 2, words.body)
      above -= below + 1.6 * u
    }
    area(edge + inset, head + inset, width, above, if card.image != none { picture(card.image, u, width, above) } else {
      medallion(card, style, u, calc.min(0.84 * width, 0.93 * above, if style.save_ink { 34 * u } else { 46 * u }))
    })

    let (x, y, width) = (edge + u, style.height - foot + 0.5 * u, style.width - 2 * (edge + u))
    let beside = width * if card.colour == "" { 0.5 } else { 0.29 }
    let note = strip.with(size: calc.max(2.9 * u, 6pt), least: 4.5pt)
    note("players", card.players, x, y, beside, 5 * u, left)
    note("colour", upper(card.colour), x + beside, y, width - 2 * beside, 5 * u, center)
    note("starts_in", card.starts_in, x + width - beside, y, beside, 5 * u, right)
  }
}

#let gold = rgb("#e9c46a")

#let lattice(colour, u, width, height) = {
  let steps = calc.ceil((width + height) / (7 * u))
  let lines = for step in range(-steps, steps + 1) {
    for side in (-1, 1) {
      let x = width / 2 + step * 3.5 * u
      (curve.move((x - side * height / 2, 0pt)), curve.line((x + side * height / 2, height)))
    }
  }
  let pattern = place(top + left, curve(stroke: 0.2 * u + colour.lighten(16%), ..lines))
  middle(block(width: width, height: height, radius: 2.6 * u, fill: colour, clip: true, pattern))
  middle(rect(width: width - 4 * u, height: height - 4 * u, radius: 1.4 * u, stroke: 0.3 * u + gold))
}

// A back shows only `card.back`, so that cards printed on another day, or for a variant, cannot be told from the rest.
#let back(card, style) = {
  let u = unit(style)
  let (colour, deep) = (rgb(card.back_paint.colour), rgb(card.back_paint.deep))
  let (width, height) = (style.width - 8 * u, style.height - 8 * u) // A plain border hides a printer's drift.
  if not style.save_ink { lattice(colour, u, width, height) }
  if card.back != "" {
    set text(ink, weight: "bold")
    let (fill, line) = if style.save_ink { (none, deep) } else { (paper, gold) }
    let words = context align(center, fitted(card, "back", width - 18 * u, height / 2, size: 7.5 * u).body)
    middle(block(inset: (x: 3 * u, y: 5 * u), radius: 2 * u, fill: fill, stroke: 0.6 * u + line, words))
  } else if style.save_ink {
    for radius in (9, 4.8) { middle(circle(radius: radius * u, stroke: 0.3 * u + deep)) }
  } else {
    middle(circle(radius: 11.5 * u, fill: colour))
    middle(circle(radius: 9 * u, stroke: 0.9 * u + gold))
    middle(circle(radius: 4.8 * u, fill: gold))
  }
}
