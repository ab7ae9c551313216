// What templates share.

#let paper = rgb("#fbf7ec")
#let ink = rgb("#25211a")
#let font = "Libertinus Serif" // Typst carries it, so cards come out the same on every computer.

#let right-to-left = regex("^[^\p{L}]*[\p{Hebrew}\p{Arabic}\p{Syriac}\p{Thaana}\p{Nko}]")
// A stretch that cannot be broken. Some scripts break between any two letters.
#let word = regex("[^\s\-\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]+")

// A string as a paragraph, running the way that its script does.
#let written(string) = {
  set text(dir: if string.contains(right-to-left) { rtl } else { ltr })
  par(string)
}

// Typst has no other way to raise a warning with words of our own. The command reads it, and names the card.
#let overflows(card, part) = text(font: "overflow " + str(card.number) + " " + part, "")

// As `fit`, inside `context` and for a room of known size. It gives the `body`, and the `height` that it takes.
#let fitted(card, part, width, height, body: auto, words: auto, size: 11pt, least: 5.5pt, ideal: auto) = {
  let words = if words == auto { card.at(part) } else { words }
  let body = if body == auto { written(words) } else { body }
  let least = calc.min(least, size)
  let cramped = if ideal == auto { size } else { calc.max(0.75 * size, least) }

  // Measuring is what takes the time, so short words are taken to fit, and each try aims at the right size.
  // Long ones are measured in bold, which is the widest that they may be set in.
  let long = words.matches(word).map(it => it.text).filter(it => it.len() * 1.1 * size > width)
  let widest = if long == () { 0pt } else { measure(text(size, weight: "bold", long.join("\n"))).width }
  let too-wide = widest * (least / size) > width
  if widest > width { size = calc.max(least, size * (width / widest)) }
  while true {
    let set-body = block(width: width, text(size, body))
    let taken = measure(set-body).height
    let (limit, floor) = if size > cramped { (ideal, cramped) } else { (height, least) }
    if taken <= limit and not too-wide { return (body: set-body, height: taken) }
    if size <= least {
      let shown = calc.min(height, taken + 0.3 * size)
      return (body: block(height: shown, clip: true, align(top, set-body) + overflows(card, part)), height: shown)
    }
    size = calc.max(floor, size * calc.min(0.97, calc.sqrt(limit / taken)))
  }
}

// Sets `card.at(part)` as large as fits its container, from `size` down to `least`. If it still does not fit, it is cut
// off and the command names the card. `body` is content to set instead, and `words` the text in it. It shrinks by up to
// a quarter before it takes more height than `ideal`.
#let fit(card, part, ..options) = layout(room => fitted(card, part, room.width, room.height, ..options).body)

// A rosette such as `card.emblem`, as on the table.
#let emblem(outline, size, fill: none, stroke: none, thickness: 3) = {
  let hex(colour) = if colour == none { "none" } else { rgb(colour).to-hex() }
  let svg = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-50 -50 100 100'><path d='" + outline + "' fill='" + hex(fill)
      + "' fill-rule='evenodd' stroke='" + hex(stroke) + "' stroke-width='" + str(thickness)
      + "' stroke-linejoin='round'/></svg>"
  )
  image(bytes(svg), format: "svg", width: size, height: size)
}
