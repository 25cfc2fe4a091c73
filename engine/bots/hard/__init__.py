"""The Hard bot: a self-play policy network, refined by playouts on sampled deals.

`simulator` plays a batch of hands, encoded as the bit masks of `bits`. `features` encodes what the seat to
act knows, `network` maps that to a logit for each move, and `equity` values each result at a given score.
`position` combines those steps for one view.

For search, `sampling` deals the unseen cards, `player_model` samples which seats are casual players, and
`belief` weights each sample by the likelihood of the observed moves. `rollout` plays out the candidate moves
on those samples, and `search` blends the results with the network's values.
"""
