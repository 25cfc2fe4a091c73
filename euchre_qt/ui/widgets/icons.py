"""Line icons for buttons."""

from PySide6.QtGui import QIcon

from euchre_qt.graphics.canvas import create_pixmap, open_canvas
from euchre_qt.ui import theme

_SPEAKER = "M-9,-3 L-5,-3 0,-8 0,8 -5,3 -9,3 Z "
_HEAD = "M{0},-8 C{2},-8 {2},-1 {0},-1 C{1},-1 {1},-8 {0},-8 Z "
# Stroke paths within a 24-unit square centred on the origin.
ICONS = {
    "leave": "M1,-8 L8,-8 8,8 1,8 M3,0 L-9,0 M-5,-4 L-9,0 -5,4",
    "undo": "M-4,-8 L-8,-4 -4,0 M-8,-4 L2,-4 C10,-4 10,7 2,7 L-3,7",
    "pause": "M-4,-7 L-4,7 M4,-7 L4,7",
    "play": "M-5,-8 L8,0 -5,8 Z",
    "away": "M-8,-3 L4,-3 4,3 Q4,8 -2,8 Q-8,8 -8,3 Z M4,-1 C11,-2 11,5 4,4 M-4,-9 L-4,-6.5 M0,-9 L0,-6.5",
    "rules": "M-7,-9 L7,-9 7,9 -7,9 Z M-3,-4 L3,-4 M-3,0 L3,0 M-3,4 L1,4",
    "players": _HEAD.format(-3, -7.6, 1.6)
    + "M-10,8 C-10,0 4,0 4,8 M4,-7.5 C8,-6.5 8,-2 4,-1.5 M7,3 Q10,4 10,8",
    "evening": "M-5,-9 L5,-9 5,-3 C5,4 -5,4 -5,-3 Z M-5,-7 C-12,-8 -10,0 -4,-0.5 M5,-7 C12,-8 10,0 4,-0.5 "
    "M0,2.5 L0,8 M-4.5,8.5 L4.5,8.5",
    "chat": "M-7,-8 L7,-8 Q9,-8 9,-6 L9,2 Q9,4 7,4 L0,4 -5,9 -5,4 -7,4 Q-9,4 -9,2 L-9,-6 Q-9,-8 -7,-8 Z",
    "sound": _SPEAKER + "M4,-3 Q6,0 4,3 M7,-7 Q12,0 7,7",
    "muted": _SPEAKER + "M4,-3 L10,3 M10,-3 L4,3",
    "settings": "M-9,-6 L9,-6 M-9,0 L9,0 M-9,6 L9,6 M-4,-8.5 L-4,-3.5 M4,-2.5 L4,2.5 M-2,3.5 L-2,8.5",
    "help": "M-5,-4 C-5,-10 5,-10 5,-4 C5,-1 0,-1 0,3 M0,7.6 L0,8",
    "book": "M0,-5 Q-4,-8 -10,-7 L-10,6 Q-4,5 0,8 Q4,5 10,6 L10,-7 Q4,-8 0,-5 L0,8",
    "hint": "M-3,5 C-3,1 -6.5,1 -6.5,-3.5 C-6.5,-11.5 6.5,-11.5 6.5,-3.5 C6.5,1 3,1 3,5 Z M-2,9 L2,9",
    "cards": "M-2,-6 L9,-6 9,9 -2,9 Z M-5,6 L-7,6.5 -10,-7 0,-9.5",
    "file": "M-10,-7 L-4,-7 -2,-4 10,-4 10,8 -10,8 Z",
    "first": "M-6,-7 L-6,7 M6,-7 L-1,0 6,7",
    "previous": "M3,-7 L-4,0 3,7",
    "next": "M-3,-7 L4,0 -3,7",
    "last": "M6,-7 L6,7 M-6,-7 L1,0 -6,7",
    "good": "M-7,1 L-2,6 8,-6",
    "bad": "M0,-9 L10,8 -10,8 Z M0,-2 L0,2 M0,4.9 L0,5",
}


def create_icon(name: str, colour: str = theme.CREAM) -> QIcon:
    result = QIcon()
    for mode, state, stroke_colour in (
        (QIcon.Mode.Normal, QIcon.State.Off, colour),
        (QIcon.Mode.Normal, QIcon.State.On, theme.ON_BRASS),
        (QIcon.Mode.Disabled, QIcon.State.Off, theme.DISABLED),
    ):
        pixmap = create_pixmap(60, 60, 1)
        with open_canvas(pixmap, 24, 24) as canvas:
            canvas.stroke_path(ICONS[name], stroke_colour, 1.9)
        result.addPixmap(pixmap, mode, state)
    return result
