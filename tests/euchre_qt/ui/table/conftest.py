import pytest

from euchre_qt.storage.settings import Settings
from euchre_qt.ui.theme import apply_theme
from euchre_qt.ui.widgets.double_press import DoublePressFilter
from net.protocol.pace import Pace
from tools.drivers.table_view import FakeHost, create_table_with_runner


@pytest.fixture
def open_table(qtbot, qapp):
    def create_table(pace=Pace.INSTANT, size=(800, 560), is_top_level=True, **settings):
        """A table that will be reparented must not be top level: PySide would keep its destroyed QWindow."""
        apply_theme(qapp)
        table, runner = create_table_with_runner(Settings(muted=True, pace=pace, **settings))
        qtbot.addWidget(table)
        if is_top_level:
            DoublePressFilter(table)
        table.resize(*size)
        with qtbot.waitActive(table):
            table.show()
            table.activateWindow()
        return table, runner

    return create_table


@pytest.fixture
def show_game(open_table):
    """Return a function that shows a game at a new table and returns its FakeHost."""
    return lambda game, **options: FakeHost(*open_table(**options), game)
