name: Mini
players: 2
cards: {crab: {}}
zones: {deck: {}}
phases: {game: [shuffle deck, add 1 to n]}
varaibles:  ### unknown-key «varaibles» unknown section `varaibles` ... did you mean `variables`?
  n: {}
