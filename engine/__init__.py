"""The rules of euchre, with no UI, network, clock or global randomness. All state is immutable.

`hand` is the state machine for one hand: it applies one of the `actions` that `legal` allows under the house
`rules`, and returns the next state and the resulting `events`. `game` sequences hands until a side wins. A
`record` stores the decks and actions, from which any state can be replayed, and `stats` aggregates it.

A `board` is a hand's public state. A `view` adds one seat's private information. The `bots` and the `coach`
receive only a view, from which `card_tracker` derives what the seat knows for certain. `endings` detects when
a hand has no remaining decision, and `egn` reads and writes game files. `practice` implements the rating, the
daily deals and the puzzles.
"""
