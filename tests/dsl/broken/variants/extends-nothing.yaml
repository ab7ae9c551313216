extends:  ### bad-extends «» `extends` needs a shipped game's name or a file's path
