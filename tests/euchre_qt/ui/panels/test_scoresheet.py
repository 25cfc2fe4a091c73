import pytest

from euchre_qt.presenter.room.scores import build_score_line
from euchre_qt.presenter.view_models.evening import Scoresheet
from euchre_qt.ui.panels.scoresheet import ScoresheetView
from net.protocol.evening import FIGURES
from tests.euchre_qt.ui.clipping import TWELVE_NAMES


@pytest.mark.parametrize("size", [(240, 600), (280, 220), (400, 200), (700, 600)])
def test_scoresheet_draws_every_value_at_any_size(clipping_detector, qtbot, size):
    figures = [
        {column: 5 * line + index for index, column in enumerate(FIGURES)}
        for line in range(len(TWELVE_NAMES))
    ]
    lines = tuple(
        build_score_line(name, "", values) for name, values in zip(TWELVE_NAMES, figures, strict=True)
    )
    view = ScoresheetView()
    qtbot.addWidget(view)
    view.show_scoresheet(Scoresheet("Tonight", FIGURES, lines))
    view.setFixedSize(*size)
    view.show()
    assert not clipping_detector.find_faults(view)
    assert {*FIGURES, *(cell for line in lines for cell in line.cells)} <= clipping_detector.painted_texts
