name: Mini
players: 2
cards: {crab: {}}
zones: {deck: {}}
phases: {main: shuffle deck}  ### no-game-phase «phases» there must be a phase `game`, without parameters ... play begins there
