name: Mini  ### missing-key «n» a game needs `players`, `cards`, `zones` and `phases` ... to change another game, begin with `extends: GAME`
