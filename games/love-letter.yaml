# The original sixteen-card game, in our own words.
format: 1
name: Love Letter
by: Seiji Kanai (2012)
about: Draw a card and play a card. Be the last one in the round, or hold the highest card when the deck runs out.
players: 2..4

options:
  tokens_to_win: {2: 7, 3: 5, 4: 4}    # by number of players
  turned_up: {2: 3, 3: 0}              # cards put out of the round, face up

attributes:
  value: number
  effect: steps

cards:
  guard:
    text: Name a card other than a guard. If the player you pick holds it, they are out.
    value: 1
    copies: 5
    effect:
      - run aim(rivals)
      - choose: guess
        from: kinds - guard
        prompt: Which card does {target} hold?
        say: "{me} guesses {guess}"
      - if: has(target.hand, guess)
        then: run drop_out as target
  priest:
    text: Look at another player's hand.
    value: 2
    copies: 2
    effect:
      - run aim(rivals)
      - reveal target.hand to me
  baron:
    text: Compare hands with another player in private. The lower card is out.
    value: 3
    copies: 2
    effect:
      - run aim(rivals)
      - reveal hand to target
      - reveal target.hand to me
      - if: held != target.held
        then: run drop_out as (me if held < target.held else target)
  handmaid:
    text: Nobody can pick you until your next turn.
    value: 4
    copies: 2
    effect: set protected to true
  prince:
    text: Pick any player, even yourself, to discard their card and draw another.
    value: 5
    copies: 2
    effect:
      - run aim(rivals + me)
      - run redraw as target
  king:
    text: Swap hands with another player.
    value: 6
    effect:
      - run aim(rivals)
      - let mine be cards(hand)
      - move target.hand to hand
      - move mine to target.hand
  countess:
    text: You must play her if you also hold the king or a prince.
    value: 7
  princess:
    text: If you play or discard her, you are out.
    value: 8
    effect: run drop_out

zones:
  deck: {visible: nobody}
  spare: {visible: nobody, quiet: true}
  open_pile: {visible: all}
  hand: {per: player, visible: owner}
  discards: {per: player, visible: all}

variables:
  tokens: {per: player, start: 0, quiet: true}
  starter: {type: player, quiet: true}
  target: {type: player, reset: turn, quiet: true}
  out: {per: player, start: false, reset: round}
  protected: {per: player, start: false, reset: round}

define:
  standing: players where not it.out
  rivals: others where not it.out and not it.protected
  playable: only(hand, countess) if has(hand, countess) and (has(hand, king) or has(hand, prince)) else hand
  held: sum(hand.value)
  spent: sum(discards.value)
  highest: standing where it.held == max(standing.held)

phases:
  game:
    - random: lucky
      from: players
      say: "{lucky} begins"
    - set starter to lucky
    - repeat: run round
      until: max(players.tokens) >= tokens_to_win
  round:
    - move all_cards to deck
    - shuffle deck
    - deal 1 from deck to spare
    - deal turned_up from deck to open_pile
    - deal 1 from deck to players.hand
    - turns: run turn
      from: starter
      where: not out
      until: empty(deck) or count(standing) == 1
    - if: count(standing) > 1
      then: reveal cards(standing.hand)
    - each: highest where it.spent == max(highest.spent)
      do:
        - add 1 to tokens
        - say: "{me} wins the round, and has {tokens} of {tokens_to_win} tokens"
        - set starter to me
  turn:
    - set protected to false
    - deal 1 from deck to hand
    - choose: card
      from: playable
      prompt: Which card do you play?
      say: "{me} plays {card}"
    - move card to discards
    - run card.effect
  aim(candidates):    # with nobody to pick, the card does nothing
    - choose: picked
      from: candidates
      prompt: Whom do you pick?
      say: "{me} picks {picked}"
      if_none: end effect
    - set target to picked
  redraw:
    - move hand to discards
    - if: has(discards, princess)
      then: run drop_out
      else: move top(prefer(deck, spare)) to hand
  drop_out:
    - move hand to discards
    - set out to true

winner:
  most: tokens

invariants:
  only a player who is out holds nothing: empty(hand) == out

bots:
  estimate: 20 * tokens + (0 if out else 10 - count(standing) + held)
  horizon: round

help:
  rules:
    Goal: Be the first to win {tokens_to_win} tokens. The winner of each round gets one.
    A turn: >
      You hold one card. Draw a second, play one of the two and do what it says. If every other player is protected,
      a card that picks one of them does nothing.
    The cards: >
      There are five guards (1), two each of the priest (2), baron (3), handmaid (4) and prince (5), and one king (6),
      countess (7) and princess (8). One card is put aside unseen in each round.
    The end of a round: >
      If only one player is left in the round, they win it. Otherwise it ends when the deck is empty, and the highest
      card in hand wins, with the higher total of discards breaking a tie. The winner begins the next round.
  attributes:
    value: The higher card wins against a baron, and at the end of the round.
  zones:
    deck: The round ends when it is empty.
    spare: Put aside unseen. It is drawn only after a prince, when the deck is empty.
    open_pile: Cards put out of the round face up, with two players.
    hand: One card, or two during your turn.
    discards: The cards that this player has played or discarded in this round.
  variables:
    tokens: Rounds won. {tokens_to_win} win the game.
    starter: Who takes the first turn of the round.
    target: The player picked by the card being played.
    out: This player is out of the round.
    protected: A handmaid keeps this player from being picked until their next turn.

examples:
  - name: a right guess puts a player out
    players: 3
    given:
      deck: [guard, ...]
      p1.hand: [priest]
      p2.hand: [king]
      p3.hand: [baron]
    start: {at: turn}
    moves:
      - p1: guard
      - p1: p2
      - p1: king
    offered:
      - p3: baron
    expect: [p2.out, not p3.out]
  - name: a guard cannot name a guard
    given:
      deck: [guard, ...]
      p1.hand: [priest]
      p2.hand: [guard]
    start: {at: turn}
    moves:
      - p1: guard
      - p1: p2
    not_offered:
      - p1: guard
  - name: a baron can lose
    players: 3
    given:
      deck: [baron, ...]
      p1.hand: [priest]
      p2.hand: [king]
      p3.hand: [guard]
    start: {at: turn}
    moves:
      - p1: baron
      - p1: p2
    expect: [p1.out, not p2.out]
  - name: with everyone else protected, a king does nothing
    given:
      deck: [king, ...]
      p1.hand: [priest]
      p2.hand: [princess]
      p2.protected: true
    start: {at: turn}
    moves:
      - p1: king
    offered:
      - p2: princess
    expect: not p2.protected
  - name: with everyone else protected, a prince must pick its own player
    given:
      deck: [prince, ...]
      p1.hand: [priest]
      p2.hand: [guard]
      p2.protected: true
    start: {at: turn}
    moves:
      - p1: prince
    offered:
      - p1: p1
    not_offered:
      - p1: p2
  - name: a king swaps hands
    given:
      deck: [king, guard, ...]
      p1.hand: [priest]
      p2.hand: [princess]
    start: {at: turn}
    moves:
      - p1: king
      - p1: p2
    expect:
      - has(p1.hand, princess) and has(p2.hand, priest)
  - name: the countess must be played from beside a prince
    given:
      deck: [prince, ...]
      p1.hand: [countess]
      p2.hand: [guard]
    start: {at: turn}
    not_offered:
      - p1: prince
  - name: a princess discarded for a prince loses the round
    given:
      deck: [prince, ...]
      p1.hand: [guard]
      p2.hand: [princess]
    start: {at: turn}
    moves:
      - p1: prince
      - p1: p2
    expect: players.tokens == [1, 0]
  - name: after the last card, a prince hands out the spare one
    given:
      deck: [prince]
      spare: [princess]
      p1.hand: [king]
      p2.hand: [guard]
    start: {at: turn}
    moves:
      - p1: prince
      - p1: p2
    expect: players.tokens == [0, 1]
  - name: equal cards at the end go to the higher discards, and seven tokens win
    given:
      deck: [handmaid]
      p1.hand: [priest]
      p2.hand: [priest]
      p2.discards: [baron]
      p1.tokens: 6
    start: {at: turn}
    moves:
      - p1: handmaid
    expect:
      - over and winners == [p1]
