import shiboken6
from PySide6.QtWidgets import QPushButton, QWidget, QWidgetItem

from euchre_qt.ui.widgets.layouts import create_column, create_row, update_tab_order


def get_item_wrapper_ids():
    return {id(wrapper) for wrapper in shiboken6.getAllValidWrappers() if isinstance(wrapper, QWidgetItem)}


def test_tab_order_follows_nested_layouts_without_leaking_wrappers(qtbot):
    screen = QWidget()
    qtbot.addWidget(screen)
    first, third, second = (QPushButton(screen) for _ in range(3))
    screen.setLayout(create_column(create_row(first, None, second), third))
    before = get_item_wrapper_ids()
    update_tab_order(screen)
    assert (first.nextInFocusChain(), second.nextInFocusChain()) == (second, third)
    assert get_item_wrapper_ids() <= before
