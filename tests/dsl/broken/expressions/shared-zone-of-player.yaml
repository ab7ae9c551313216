extends: ../base.yaml
define:
  probe: me.deck  ### unknown-part «deck» `deck` does not belong to a player ... write just `deck`
