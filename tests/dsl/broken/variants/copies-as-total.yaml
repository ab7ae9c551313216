extends: seasalt
cards:
  shell: {copies: 7}  ### warning copies-multiplied «7» this makes 7 of each card that the base's `vary` lists, not 7 in all ... give `vary` here too, with the values that you want
