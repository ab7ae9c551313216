# A small creature game of our own. Each card, with all that it does, is a row of duel.csv.
format: 1
name: Duel
by: the rules-run project
about: Play creatures and spells, and be the last player with any life left.
players: 2..4

options:
  starting_life: 20
  opening_hand: 4
  most_mana: 8
  exhaustion: 3    # life lost for each card that an empty library cannot give

attributes:
  type: [creature, spell, gear, reply]
  cost: number
  attack: number
  health: number
  guard: flag
  effect: steps

cards: duel.csv

zones:
  stack: {visible: all, quiet: true}    # cards that have been played, and can still be answered
  library: {per: player, visible: nobody}
  hand: {per: player, visible: owner}
  board: {per: player, visible: all}
  armoury: {per: player, visible: all}
  grave: {per: player, visible: all}

variables:
  life: {per: player, start: starting_life}
  mana: {per: player, start: 0, quiet: true}
  turns_taken: {per: player, start: 0, quiet: true}
  damage: {per: card}
  ready: {per: card, start: false, quiet: true}
  dented: {per: card, start: false}
  countered: {per: card, start: false}
  bearer: {per: card, type: card}
  home: {per: card, type: player, quiet: true}    # whose it is, while it fights for somebody else

define:
  draws: 1 if life > 0 else 0
  rivals: others where it.life > 0
  creatures: cards(players.board)
  foes: cards(others.board)
  targets(side): prefer(side where it.guard, side)
  dying: creatures where it.damage >= it.health
  home_of(card): card.home if card.home != none else owner(card)
  affordable: hand where it.cost <= mana

actions:
  turn:
    play:
      with: {card: affordable where it.type != reply}
      do: run cast(card)
    attack with:
      text: The two creatures deal their attack to each other. A rival's guards must be attacked first.
      with:
        attacker: board where it.ready
        defender: card for rival in rivals for card in targets(rival.board)
      say: "{me} attacks {defender} with {attacker}"
      do: [set attacker.ready to false, "run fight(attacker, defender)"]
    strike with:
      text: A rival without guards loses life equal to the creature's attack.
      with:
        attacker: board where it.ready and it.attack > 0
        victim: rivals where not any(it.board.guard)
      say: "{me} strikes {victim} with {attacker}"
      do: [set attacker.ready to false, "run strike(attacker, victim)"]
  answer:
    answer with:
      with: {card: affordable where it.type == reply}
      do: run cast(card)

setup:
  - shuffle players.library
  - each: players
    do: run draw(opening_hand + (0 if me == p1 else 1))

phases:
  game:
    turns: run turn
  turn:
    - if: life <= 0
      then: end turn
    - add 1 to turns_taken
    - set mana to min(turns_taken, most_mana)
    - for: card in board
      do: set card.ready to true
    - run draw(draws)
    - offer: turn
      times: any
      while: life > 0
      prompt: "Your turn. Mana: {mana}."
  draw(n):
    - subtract exhaustion * max(0, n - count(library)) from life
    - deal n from library to hand
  cast(card):
    - move card to stack
    - subtract card.cost from mana
    - react: answer
      by: rivals
      while: not top(stack).countered
      prompt: Do you answer {top(stack)}?
    - run resolve(top(stack))
  resolve(card):
    - if: card.countered
      then: [move card to grave, end resolve]
    - if: card.type == creature
      then: move card to board
    - run card.effect
    - if: card.type in [spell, reply]
      then: move top(stack) to grave
  equip(gear):
    - move gear to armoury
    - {choose: wearer, from: board, if_none: end equip, prompt: "Who bears it?", quiet: true}
    - if: gear in armoury
      then: set gear.bearer to wearer
  fight(attacker, defender):
    - let blows be [attacker.attack, defender.attack]
    - run hurt(defender, blows[1], attacker)
    - run hurt(attacker, blows[2], defender)
  strike(attacker, victim): subtract attacker.attack from victim.life
  hurt(card, n, source):
    if: card in creatures
    then: add max(0, n) to card.damage
  hurt_all(n, source):
    for: card in creatures
    do: run hurt(card, n, source)

triggers:
  the last one standing wins:
    whenever: count(players where it.life > 0) < 2
    do: end game
  the fallen take their creatures along:
    whenever: life <= 0 and not empty(board)
    do: move board to home_of(it).grave
  a stolen creature remembers its owner:
    after: card leaves board
    when: card in creatures and card.home == none
    do: set card.home to owner(card)
  creatures die:
    whenever: not empty(dying)
    do: move dying to home_of(it).grave
  gear needs a bearer:
    whenever: any(gear.bearer == none for gear in armoury)
    do: move armoury where it.bearer == none to grave

winner:
  when: life > 0
  payoff: life

invariants:
  only creatures fight: all(card.type == creature for card in board)

help:
  rules:
    Goal: Everyone begins with {starting_life} life and a library of the same cards. The last player with any life wins.
    A turn: >
      Your mana is filled to the number of your turn, up to {most_mana}, and you draw a card. Then play cards for their
      cost and attack with creatures, in any order. A card that your library cannot give costs {exhaustion} life.
    Fighting: >
      A creature can attack once a turn, from the turn after it was played. It fights a rival's creature, and each
      deals its attack to the other; or it strikes a rival, who loses that much life. While a rival has a guard, you
      can attack nothing else of theirs. Damage stays, and a creature dies once it has as much damage as health.
    Answers: >
      Whenever a card is played, each rival is asked whether they answer it, with the mana left from their own turn. An
      answer can be answered too.
    The end: A player without life is out, and their creatures go to the grave. The game ends when one player is left.
  attributes:
    type: What sort of card it is.
    cost: The mana that it takes to play this card.
    attack: The damage that this creature deals.
    health: It dies once it has this much damage.
    guard: Rivals must attack this before anything else of yours.
  values:
    creature: It stays on your board, and can attack from your next turn on.
    spell: It does what it says, and goes to your grave.
    gear: One of your creatures bears it, and it goes to the grave when that creature leaves.
    reply: It can be played only to answer another card.
  zones:
    stack: Cards that have been played, and can still be answered. The top one takes effect first.
    library: You draw from here.
    hand: The cards that you can play.
    board: This player's creatures.
    armoury: The gear that this player's creatures bear.
    grave: Dead creatures and spent cards.
    reserve: Tokens that are not in play.
  variables:
    life: At 0 this player is out.
    mana: What is left to pay for cards, until this player's next turn.
    damage: It stays until the creature is healed or leaves the board.
    ready: It can still attack this turn.
    dented: Its shield is used up.
    countered: It will do nothing.
    bearer: The creature that bears this.
    home: Its owner, whose hand or grave it goes back to.

examples:
  - name: damage lasts, and a wounded ogre is another move than a fresh one
    given: {p1.hand: [bolt], p2.board: [ogre, ogre], "p2.board[2].damage": 2, p1.turns_taken: 5}
    start: {at: turn, player: p1}
    moves: [p1: play bolt, p2: done, p1: ogre (2)]
    expect: ["p2.board.damage == [0]", "has(p2.grave, ogre)"]
  - name: two fresh ogres are one move
    given: {p1.hand: [bolt], p2.board: [ogre, ogre]}
    start: {at: turn, player: p1}
    moves: [p1: play bolt, p2: done]
    offered: [p1: ogre]
    not_offered: [p1: ogre (2)]
  - name: a value is worked out when it is read, so a creature dies once the matriarch's aura is gone
    given: {p1.hand: [recall], p2.board: [wolf, matriarch], "p2.board[1].damage": 2, p1.turns_taken: 5}
    start: {at: turn, player: p1}
    moves: [p1: play recall, p2: done, p1: matriarch]
    expect: [empty(p2.board), "has(p2.grave, wolf)", "has(p2.hand, matriarch)"]
  - name: auras and timed changes alike are set first and then added, whichever came first
    given: {p1.hand: [hex], p2.hand: [rage], p2.board: [ogre, captain], p1.turns_taken: 5}
    start: {at: turn, player: p1}
    moves: [p1: play hex, p2: done, p1: ogre, p1: done, p2: play rage, p1: done, p2: ogre]
    expect: p2.board[1].attack == 0 + 1 + 3
  - name: bounds come last
    given: {p1.hand: [rage], p1.board: [squire, captain], p2.board: [jailer]}
    start: {at: turn, player: p1}
    moves: [p1: play rage, p2: done, p1: squire]
    expect: p1.board[1].attack == 2
  - name: a boost ends with the turn, and stone skin when its caster's next turn starts
    given: {p1.hand: [rage, stone_skin], p1.board: [wolf], p1.turns_taken: 5}
    start: {at: turn, player: p1}
    moves: [p1: play rage, p2: done, p1: wolf, p1: play stone_skin, p2: done, p1: wolf, p1: done]
    expect: p1.board[1].attack == 3 and p1.board[1].health == 4 and p1.board[1].guard
  - name: who listens is fixed at the event, so a mourner hears of the beetle that then kills it
    given: {p1.hand: [bolt], p2.board: [bomb_beetle, mourner]}
    start: {at: turn, player: p1}
    moves: [p1: play bolt, p2: done, p1: bomb_beetle]
    expect: [empty(p2.board), p2.life == 22]
  - name: events are answered in their order, so the first death's blast comes before the second's imps
    given: {p1.hand: [blaze], p2.board: [bomb_beetle, brood_mother], p1.turns_taken: 5}
    start: {at: turn, player: p1}
    moves: [p1: play blaze, p2: done]
    expect: ["p2.board.kind == [imp, imp]", "p2.board.damage == [0, 0]"]
  - name: deaths come in one batch after the action, and those who die together see each other go
    given: {p1.hand: [blaze], p2.board: [mourner, wolf, squire], p1.turns_taken: 5}
    start: {at: turn, player: p1}
    moves: [p1: play blaze, p2: done]
    expect: [empty(p2.board), p2.life == 23]
  - name: deaths trigger deaths
    given: {p1.hand: [bolt], p1.board: [bomb_beetle, ogre], p2.board: [bomb_beetle, wolf]}
    start: {at: turn, player: p1}
    moves: [p1: play bolt, p2: done, p1: bomb_beetle in p2.board]
    expect: [empty(p2.board), "p1.board.damage == [4]"]
  - name: a card that has left is read as it last was, with its aura and its gear
    given:
      p1.hand: [bolt]
      p2.board: [avenger, captain]
      p2.armoury: [sword]
      p2.armoury[1].bearer: p2.board[1]
    start: {at: turn, player: p1}
    moves: [p1: play bolt, p2: done, p1: avenger]
    expect: [p1.life == 20 - (2 + 1 + 2), empty(p2.armoury), "first(only(p2.grave, avenger)).attack == 2"]
  - name: each replacement applies once to an event
    players: 3
    given: {p1.hand: [bolt], p2.board: [ogre, warden, warden]}
    start: {at: turn, player: p1}
    moves: [p1: play bolt, p2: done, p3: done, p1: ogre]
    expect: p2.board[1].damage == 1
  - name: abilities that meet one event apply in the order of the sheet, so a warden spares a knight's shield
    given: {p1.board: [squire], p2.board: [knight, warden]}
    start: {at: turn, player: p1}
    moves: ["p1: attack with squire, knight"]
    expect: not p2.board[1].dented and p2.board[1].damage == 0
  - name: a shield stops one blow
    given: {p1.hand: [bolt, bolt], p2.board: [knight], p1.turns_taken: 5}
    start: {at: turn, player: p1}
    moves: [p1: play bolt, p2: done, p1: knight, p1: play bolt, p2: done]
    expect: p2.board[1].dented and p2.board[1].damage == 0
  - name: a fallen player's auras go with their creatures
    players: 3
    given: {p1.hand: [fireball], p1.turns_taken: 5, p2.board: [jailer], p2.life: 5, p3.board: [ogre]}
    start: {at: turn, player: p1}
    moves: [p1: play fireball, p2: done, p3: done, p1: p2]
    expect: [not over, empty(p2.board), "p3.board[1].attack == 4"]
  - name: what was to last until a fallen player's turn ends when that turn would have come
    players: 3
    given:
      {p1.hand: [stone_skin], p1.board: [wolf], p1.life: 1, p2.hand: [charm], p2.board: [squire], p2.turns_taken: 7}
    start: {at: turn, player: p1}
    moves:
      [p1: play stone_skin, p2: done, p3: done, p1: wolf, p1: done, p2: play charm, p3: done, p1: done, p2: wolf,
       "p2: strike with squire, p1", p2: done, p3: done]
    expect: [p1.life == 0, "p2.board[1].health == 2"]
  - name: a stolen creature keeps its damage, and goes to its owner's grave
    given:
      p1.hand: [charm, bolt]
      p1.turns_taken: 7
      p2.board: [ogre]
      p2.board[1].damage: 2
    start: {at: turn, player: p1}
    moves: [p1: play charm, p2: done, p1: ogre, p1: play bolt, p2: done, p1: ogre]
    expect: has(p2.grave, ogre)
  - name: a token comes from the reserve and goes back to it
    given: {p1.hand: [swarm, recall], p1.turns_taken: 5}
    start: {at: turn, player: p1}
    moves: [p1: play swarm, p2: done, p1: play recall, p2: done, p1: imp]
    expect: [count(p1.board) == 1, count(reserve) == 11, "not has(p1.hand, imp)"]
  - name: a counter can be countered
    given: {p1.hand: [wolf, denial], p2.hand: [denial], p1.turns_taken: 5, p2.mana: 2}
    start: {at: turn, player: p1}
    moves: [p1: play wolf, p2: answer with denial, p1: answer with denial, p2: done, p2: done]
    expect: ["has(p1.board, wolf)", empty(stack), "has(p2.grave, denial)"]
  - name: a countered card does nothing
    given: {p1.hand: [wolf], p2.hand: [denial], p1.turns_taken: 5, p2.mana: 2}
    start: {at: turn, player: p1}
    moves: [p1: play wolf, p2: answer with denial, p1: done]
    expect: [empty(p1.board), "has(p1.grave, wolf)"]
  - name: a healer's ability is a move, and a berserker grows only when it is hurt
    given: {p1.hand: [bolt], p1.board: [healer, berserker]}
    start: {at: turn, player: p1}
    moves: [p1: play bolt, p2: done, p1: berserker, "p1: heal with healer, berserker"]
    expect: p1.board[2].damage == 0 and p1.board[2].attack == 4
  - name: auras change costs and definitions too
    given: {p1.board: [apprentice, scholar, herald], p1.hand: [bolt], p1.library: [wolf, wolf, ogre]}
    start: {at: turn, player: p1}
    expect: [count(p1.hand) == 3, "first(only(p1.hand, bolt)).cost == 0", p2.draws == 1]
