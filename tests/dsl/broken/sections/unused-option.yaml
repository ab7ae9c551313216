name: Mini
players: 2
cards: {crab: {}}
zones: {deck: {}}
phases: {game: shuffle deck}
options:
  target: 3  ### warning unused-option «target» the option `target` is never used
