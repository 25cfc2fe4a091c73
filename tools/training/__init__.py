"""Train the Hard bot's weights: `python -m tools.training`.

In each round, `scenarios` deals hands under a mix of rules and scores. `selfplay` plays them on the bots'
simulator, and also plays out moves that were not taken. `learning` fits the main network to each move's
result, and distils it into the rollout network. `__main__` repeats that and saves checkpoints.

`casual` is a separate command. It trains the casual player's network on `examples` of Normal's moves.
"""
