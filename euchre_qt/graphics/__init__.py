"""The cards, felt, portraits and icon, all rendered from vector paths on first use.

There are no image files. Everything is drawn on a `canvas`, in its own units, into a pixmap of the requested
size and pixel ratio, and cached. `cards` composes a card from `indices`, `pips`, `courts` and `backs`.
`style` and `colours` hold only options and constants, and need no Qt.
"""
