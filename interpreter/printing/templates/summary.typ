// The last pages: what people need beside the cards.

#import "kit.typ": ink, written

#let rule = 0.4pt + luma(150)
#let title(words) = block(sticky: true, above: 1.5em, below: 0.7em, text(13pt, weight: "bold", written(words)))

#let figures(rows) = table(
  columns: rows.first().len(),
  align: (x, _) => if x == 0 { left } else { right },
  inset: (x: 0.55em, y: 0.35em),
  stroke: (_, y) => if y == 0 { (bottom: rule) },
  table.header(..rows.first().map(strong)),
  ..rows.slice(1).flatten(),
)

#let section(it) = {
  title(it.heading)
  for paragraph in it.paragraphs { written(paragraph) }
  // A wide table goes in several parts.
  for columns in range(1, it.table.first(default: ()).len()).chunks(12) {
    figures(it.table.map(row => (row.first(), ..columns.map(column => row.at(column)))))
  }
  if it.steps != () { enum(..it.steps.map(written)) }
}

#let score-pad(it, seats) = table(
  columns: (30mm,) + (1fr,) * seats,
  align: horizon,
  inset: (x: 0.5em, y: 2.1mm),
  stroke: rule,
  table.header(strong(it.name), ..([],) * seats),
  table.hline(stroke: 0.9pt + ink),
  ..for row in it.rows { (row, ..([],) * seats) },
  table.hline(stroke: 0.9pt + ink),
  strong[Total], ..([],) * seats,
)

#let rules(it) = {
  set text(9.5pt)
  block(below: 0.9em, text(26pt, weight: "bold", written(it.name)))
  line(length: 100%, stroke: rule)
  columns(2, gutter: 8mm, {
    for topic in it.rules {
      title(topic.heading)
      for paragraph in topic.paragraphs { written(paragraph) }
      if topic.steps != () { enum(..topic.steps.map(written)) }
      for paragraph in topic.after { written(paragraph) }
    }
    for part in it.terms {
      title(part.heading)
      terms(spacing: 0.7em, hanging-indent: 1em, ..part.meanings.map(((name, meaning)) => terms.item(name, meaning)))
    }
  })
  pagebreak()
}

#let summary(it) = {
  set text(10.5pt, ink, hyphenate: false)
  set par(leading: 0.55em, spacing: 0.9em)
  if it.rules != () { rules(it) }
  block(below: 0.9em, text(26pt, weight: "bold", written(it.name)))
  text(luma(80), written(it.credits))
  if it.about != "" { text(12pt, emph(written(it.about))) }
  line(length: 100%, stroke: rule)
  for each in it.sections { section(each) }

  title("Score pad")
  let beside = if it.seats <= 4 { 2 } else { 1 }
  let pads = grid(
    columns: (1fr,) * beside,
    gutter: 6mm,
    ..for pad in it.pads { (score-pad(pad, it.seats),) * beside },
  )
  pads
  // As many more as the page has room for.
  block(height: 1fr, spacing: 0pt, layout(room => {
    let more = block(spacing: 0pt, inset: (top: 6mm), pads)
    more * calc.floor(room.height / measure(more, width: room.width).height)
  }))
}
