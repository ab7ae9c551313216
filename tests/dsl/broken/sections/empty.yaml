### wrong-file «» this file is empty ... a game begins with lines such as `name: My game` and `players: 2..4`, and a variant with `extends: GAME`
