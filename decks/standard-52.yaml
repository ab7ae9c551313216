# The 52 cards of an ordinary pack, for any game to build on with `extends: standard-52`.
# A card's kind is its suit. Aces are high; a game that wants them low lists `rank` again in its own order.
format: 1

attributes:
  rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K, A]

cards:
  clubs:
    vary: {rank: all}
  diamonds:
    vary: {rank: all}
  hearts:
    vary: {rank: all}
  spades:
    vary: {rank: all}
