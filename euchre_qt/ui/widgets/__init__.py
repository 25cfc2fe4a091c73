"""The widgets that every screen is built from. They always render their text as plain text.

A `Screen` fills the window, and a `Page` is a screen with a title and a Back button. An `Overlay` dims a
widget and shows a panel over it; a `Sheet` is an overlay that acts as a dialog. They contain labels, buttons
and panels, laid out with `create_row` and `create_column`.

Widgets have no styling of their own. Each sets a property (`role`, `kind`, `panel`) that the style sheet in
`theme` selects on, and `theme.set_scale` scales a widget subtree. Custom painting uses `painting`, whose
`TextStyle` draws all painted text.
"""

from euchre_qt.ui.widgets.buttons import ACTIVATION_KEYS, Button, ButtonKind, Picker, RowButton, Switch
from euchre_qt.ui.widgets.labels import (
    ElidedLabel,
    Label,
    Panel,
    PanelVariant,
    ProgressBar,
    announce_text,
    create_setting_row,
)
from euchre_qt.ui.widgets.layouts import (
    ScrollArea,
    add_items,
    clear_layout,
    create_centred_layout,
    create_column,
    create_row,
    update_tab_order,
)
from euchre_qt.ui.widgets.page import Page, Screen
from euchre_qt.ui.widgets.sheet import Overlay, Sheet, list_open_sheets, show_confirmation, show_message
from euchre_qt.ui.widgets.text_box import TextBox, show_text_prompt

__all__ = [
    "ACTIVATION_KEYS",
    "Button",
    "ButtonKind",
    "ElidedLabel",
    "Label",
    "Overlay",
    "Page",
    "Panel",
    "PanelVariant",
    "Picker",
    "ProgressBar",
    "RowButton",
    "Screen",
    "ScrollArea",
    "Sheet",
    "Switch",
    "TextBox",
    "add_items",
    "announce_text",
    "clear_layout",
    "create_centred_layout",
    "create_column",
    "create_row",
    "create_setting_row",
    "list_open_sheets",
    "show_confirmation",
    "show_message",
    "show_text_prompt",
    "update_tab_order",
]
