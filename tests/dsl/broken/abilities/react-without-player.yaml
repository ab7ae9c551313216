extends: ../base
phases:
  game: [react: take, run turn]  ### needs-player «react: take» `react` needs a player, but nobody is acting here ... put the step inside `each` or `turns`, or add `by`
