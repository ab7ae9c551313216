// Hands over the data and pictures that lie beside it, in the temporary package of one run.

#let job = json("job.json")
#let cards = json("cards.json").map(card => card + (image: if card.image != none { path(card.image) }))
