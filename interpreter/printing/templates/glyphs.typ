// Finds the characters that no font has. Typst draws an empty box for them and gives no warning, so look for that box.

#import "@local/data:0.0.0": job
#import "kit.typ": font

#set text(font: font, size: 100pt)
#let shape(character) = (
  measure(text(top-edge: "bounds", bottom-edge: "baseline", character)),
  measure(text(top-edge: "baseline", bottom-edge: "bounds", character)),
)
#context {
  // A font that lacks the letter, and no other to fall back on.
  let empty-box = shape(text(fallback: false, "\u{10FFFD}"))
  // Typst's own font for mathematics has these letters, but does not join them into words.
  let unjoined(character) = (
    character.contains(regex("[\p{Devanagari}\p{Arabic}]"))
      and shape(character) == shape(text(font: "New Computer Modern Math", fallback: false, character))
  )
  [#metadata(job.characters.filter(character => shape(character) == empty-box or unjoined(character)))<missing>]
}
