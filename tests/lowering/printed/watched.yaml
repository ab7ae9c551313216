# Printed with the code that runs only for a watcher.
name: Watched
players: 1
cards: {coin: {copies: 2}}
zones: {deck: {}, hand: {per: player}}
phases:
  game:
    - deal 1 from deck to p1.hand
    - say: "{count(deck)} left"
winner: {most: 0}
