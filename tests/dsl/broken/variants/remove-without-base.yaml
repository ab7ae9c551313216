name: Mini
players: 2
cards: {crab: {}, boat: remove}  ### nothing-to-remove «boat» there is no `boat` here to remove ... only a file with `extends` can remove things
zones: {deck: {}}
phases: {game: shuffle deck}
