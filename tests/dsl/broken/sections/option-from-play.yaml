extends: ../base.yaml
options:
  target: count(deck)  ### not-fixed «deck» `deck` cannot be used here, since this must be known before play begins ... use numbers, `count(players)` and options that stand above
