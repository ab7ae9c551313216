// A page for each side of a card.

#import "job.typ": drawn, job, style

#set page(width: style.width + 2 * style.bleed, height: style.height + 2 * style.bleed, margin: 0pt)
#for (number, side) in job.sides { page(place(drawn(number, side))) }
