"""The coach's explanations, and the screens that analyse a game or a hand.

An `opened_game` comes from the history, a file or the game just played. `review_queue` computes its verdicts
one task at a time. `review` charts and lists them, and shares them with `replay` and `export`, so that no
decision is evaluated twice. `position_editor` is the screen "Ask about a hand".
"""
