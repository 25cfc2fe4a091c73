"""The card table. It renders the presenter's table page and reports presses.

`TableView` (view.py) is the entry point. In its `TableCanvas`, a graphics scene, geometry.py positions the
card and text sprites and animation.py animates them. Above the canvas are ordinary widgets for the prompt,
buttons and panels, and invisible proxy widgets that expose the cards (hand_input.py) and the text sprites to
the keyboard and screen readers. runner.py connects a presenter to a timer and to sound.
"""
