extends: ../base.yaml
phases:
  turn:
    - move top(deck) to me  ### wrong-type «me» expected a zone here, but this is a player ... name a zone of theirs, as in `PLAYER.ZONE`
