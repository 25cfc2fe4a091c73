import json
from datetime import date
from random import Random

import pytest

from euchre_qt.environment import Environment
from euchre_qt.presenter.practice.context import PracticeContext
from euchre_qt.presenter.practice.daily import build_daily_record
from euchre_qt.presenter.practice.repository import PracticeRepository
from euchre_qt.presenter.practice.table_navigation import get_table_route
from euchre_qt.presenter.view_models.controls import Destination, OpenComparison
from euchre_qt.presenter.view_models.serialization import to_json_value
from euchre_qt.session.config import DailyConfig, SoloConfig
from euchre_qt.storage.daily import save_attempt
from euchre_qt.storage.settings import Settings
from tools.drivers.stored_data import get_sample_attempt


@pytest.fixture
def context(data_dir):
    return PracticeContext(
        PracticeRepository(data_dir), Environment(lambda: Random(1), lambda: date(2030, 3, 2)), Settings
    )


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        (Destination.RATING, ("rating", False, None)),
        (Destination.DRILLS, ("drills", True, None)),
        (Destination.DAILY_RESULT, ("day", True, "day")),
    ],
)
def test_route_selects_screen_and_closes_finished_table(context, data_dir, target, expected):
    attempt = get_sample_attempt()
    save_attempt(data_dir, attempt, attempt.day)
    route = get_table_route(context, DailyConfig(attempt.day), target)
    assert (route.create_presenter().screen_name, route.closes_table, route.reusable_screen_name) == expected


def test_comparison_route_keeps_table_and_builds_plain_display(context):
    record = build_daily_record(get_sample_attempt().deals[:1])
    route = get_table_route(context, SoloConfig(), OpenComparison((("Left", record), ("Right", record)), 0))
    display = route.create_presenter().display
    assert not route.closes_table
    assert [line.heading for line in display.comparison.lines] == ["Left", "Right"]
    assert "Every move was the same." in json.dumps(to_json_value(display))


def test_route_rejects_daily_result_for_other_table(context):
    with pytest.raises(ValueError, match="SoloConfig"):
        get_table_route(context, SoloConfig(), Destination.DAILY_RESULT)
