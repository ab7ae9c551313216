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
      do:
        - set attacker.ready to false
        - let blows be [attacker.attack, defender.attack]
        - run hurt(defender, blows[1])
        - run hurt(attacker, blows[2])
    strike with:
      text: A rival without guards loses life equal to the creature's attack.
      with:
        attacker: board where it.ready and it.attack > 0
        victim: rivals where not any(it.board.guard)
      say: "{me} strikes {victim} with {attacker}"
      do: [set attacker.ready to false, subtract attacker.attack from victim.life]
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
      then: [move card to board, set card.home to me]
    - run card.effect
    - if: card.type in [spell, reply]
      then: move top(stack) to grave
  equip(gear):
    - move gear to armoury
    - {choose: wearer, from: board, if_none: end equip, prompt: "Who bears it?", quiet: true}
    - set gear.bearer to wearer
  hurt(card, n): add max(0, n) to card.damage
  hurt_all(n):
    for: card in creatures
    do: run hurt(card, n)

triggers:
  the last one standing wins:
    whenever: count(players where it.life > 0) < 2
    do: end game
  the fallen take their creatures along:
    whenever: life <= 0 and not empty(board)
    do: move board to home_of(it).grave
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
    Falling: A player without life is out, and the creatures on their board go to the grave.
  attributes:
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
  variables:
    life: At 0 this player is out.
    mana: What is left to pay for cards, until this player's next turn.
    damage: It stays until the creature is healed or leaves the board.
    ready: It can still attack this turn.
    dented: Its shield is used up.
    countered: It will do nothing.
    bearer: The creature that bears this.
    home: Its owner, whose hand or grave it goes back to.
