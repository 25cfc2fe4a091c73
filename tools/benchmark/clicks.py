"""The number of clicks in a solo game, against the same deals with every shortcut off.

The Normal bot chooses the player's moves, and makes them through the presenter at a real table.
"""

from engine.bots import normal
from euchre_qt.storage.settings import Settings
from net.protocol.options import Shortcuts, TableOptions
from net.protocol.pace import Pace
from tools.benchmark.metric import Metric
from tools.drivers.presenter import SoloGame

_GAME_COUNT = 100
_NO_SHORTCUTS = Shortcuts(last_trick=False, claim=False, run_out=False, skip=False)


def _count_clicks_per_game(shortcuts: Shortcuts, play_forced_cards: bool) -> float:
    settings = Settings(pace=Pace.INSTANT, play_forced_cards=play_forced_cards)
    clicks = 0
    for seed in range(_GAME_COUNT):
        game = SoloGame(seed, settings, TableOptions(shortcuts=shortcuts))
        game.play_to_end(normal.choose_action)
        clicks += game.click_count
    return clicks / _GAME_COUNT


def measure_metrics() -> list[Metric]:
    baseline_clicks = _count_clicks_per_game(_NO_SHORTCUTS, play_forced_cards=False)
    metrics = []
    for label, play_forced_cards, min_saving in (
        ("default settings", False, 1 / 6),
        ("forced cards automatic", True, 1 / 3),
    ):
        clicks = _count_clicks_per_game(Shortcuts(), play_forced_cards)
        metrics.append(
            Metric(
                f"clicks saved, {label}",
                100 * (1 - clicks / baseline_clicks),
                "%",
                minimum=100 * min_saving,
                baseline=f"{clicks:.1f} a game against {baseline_clicks:.1f}, over {_GAME_COUNT} games",
            )
        )
    return metrics
