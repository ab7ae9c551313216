extends: ../base
cards:
  boat:
    abilities:
      sail: {in: hand, after: this.total changes, do: skip}  ### unknown-attribute «total» `total` is not kept on cards ... leave out `this.`
