extends: ../base.yaml
define:
  probe: me.deck  ### «deck» `deck` does not belong to a player ... write just `deck`
