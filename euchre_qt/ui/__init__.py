"""The Qt user interface.

`app` starts Qt and opens the single `window`, which holds a stack of screens. A screen never references the
window: it calls a `Navigator` to open another screen or start a session, and emits `back` to be removed.
`bridge` forwards session reports from the network thread to the GUI thread.

Each layer imports only those after it: `start`, `room`, then `settings`, `practice` and `history`, then
`analysis` (replay and review), `table` and `panels` (which render the presenter's view models), `widgets`
and `theme`. Only the start screen is loaded at launch; the others are imported when first opened.
"""
