extends: ../base.yaml
teams: [1, 2, 1, 2]  ### bad-player-table «[1, 2, 1, 2]» this names the teams of 4 seats, but 2 can play ... give a list for each number of players, as in `{3: [1, 2, 2], 4: [1, 2, 1, 2]}`
