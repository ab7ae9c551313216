name: Mini
players: 2
cards: {crab: {}}
Zones: {deck: {}}  ### unknown-key «Zones» unknown section `Zones` ... did you mean `zones`?
phases: {game: shuffle deck}
