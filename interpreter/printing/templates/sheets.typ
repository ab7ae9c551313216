// Sheets of cards with crop marks, and then the last page.

#import "job.typ": drawn, job, style
#import "kit.typ": font
#import "summary.typ": summary

#let (width, height) = job.paper.map(length => length * 1mm)
#let (xs, ys) = job.cuts.map(cuts => cuts.map(length => length * 1mm))
#let (side-margin, top-margin) = (xs.first() - style.bleed, ys.first() - style.bleed)

#set document(title: job.summary.name, date: none)
#set page(width: width, height: height, margin: 0pt)
#set text(font: font)

// Lines given as (x, y, across, down), in one path.
#let marks(lines, stroke) = place(curve(stroke: stroke, ..for (x, y, across, down) in lines {
  (curve.move((x, y)), curve.line((x + across, y + down)))
}))

#let crop-marks = {
  let (gap, long) = (0.5mm, 5mm)
  let upright = for x in xs { ((x, top-margin - gap, 0mm, -long), (x, height - top-margin + gap, 0mm, long)) }
  let level = for y in ys { ((side-margin - gap, y, -long, 0mm), (width - side-margin + gap, y, long, 0mm)) }
  marks(upright + level, 0.3pt + black)
}

// The first cut takes the outer marks away, so each corner has its own: in the bleed, if there is one.
#let corner-marks(places) = {
  let long = if style.bleed > 0mm { style.bleed } else { -1.2mm }
  let lines = for (x, y, turn) in places {
    let (across, down) = if turn == 0 { (style.width, style.height) } else { (style.height, style.width) }
    for (sx, sy) in ((-1, -1), (-1, 1), (1, -1), (1, 1)) {
      let (x, y) = (x * 1mm + sx * across / 2, y * 1mm + sy * down / 2)
      ((x, y, sx * long, 0mm), (x, y, 0mm, sy * long))
    }
  }
  marks(lines, 0.9pt + white)
  marks(lines, 0.3pt + black)
}

#let caption(words) = {
  let line = box(text(6.5pt, luma(90), words))
  if top-margin >= 12mm {
    place(bottom + center, dy: 8.5mm - top-margin, line)
  } else if side-margin >= 12mm {
    place(left + horizon, dx: side-margin - 8mm, rotate(-90deg, reflow: true, line))
  }
}

#for sheet in job.pages {
  page({
    for (number, x, y, turn) in sheet.cards {
      let (dx, dy) = (x * 1mm - width / 2, y * 1mm - height / 2)
      place(center + horizon, dx: dx, dy: dy, rotate(turn * 1deg, reflow: true, drawn(number, sheet.side)))
    }
    if sheet.side == "front" {
      crop-marks
      corner-marks(sheet.cards.map(placed => placed.slice(1)))
      caption(sheet.caption)
    }
  })
}

#set page(margin: 16mm)
#summary(job.summary)
