format: 2  ### newer-format «2» this file is in format 2, and this rules-run reads format 1 ... upgrade rules-run
name: Mini
players: 2
cards: {crab: {}}
zones: {deck: {}}
phases: {game: shuffle deck}
