"""A completed day of daily deals: its result for sharing, and each deal compared with par."""

from datetime import date
from functools import partial

from engine.practice.daily import DAILY_SEAT
from euchre_qt.presenter.analysis.opened_game import OpenedGame
from euchre_qt.presenter.analysis.replay import ReplayPresenter
from euchre_qt.presenter.practice.context import PracticeContext
from euchre_qt.presenter.practice.daily import build_daily_comparison, build_daily_record, format_share_line
from euchre_qt.presenter.practice.display import DayDisplay, DealTab
from euchre_qt.presenter.screens.outputs import CopyText, OpenScreen, StartSession
from euchre_qt.presenter.screens.presenter import BasePresenter
from euchre_qt.presenter.text.formatting import format_date, format_lead_over_hard, format_signed
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.cues import Announce
from euchre_qt.session.config import DailyConfig
from euchre_qt.storage.daily import count_streak


class DayPresenter(BasePresenter[DayDisplay]):
    screen_name = "day"

    def __init__(self, context: PracticeContext, day: date) -> None:
        """Load the attempt for `day`, which must be complete. Raise StorageError if it cannot be read."""
        super().__init__()
        self._context = context
        attempt = context.repository.load_attempt(day)
        self._attempt = attempt
        today = context.environment.get_today()
        streak = count_streak(context.repository.load_day_summaries(), today) if day == today else 0
        self._share_text = format_share_line(attempt, streak)
        self._leads = attempt.points_over_par  # each access would replay every deal
        self._totals_text = (
            f"You scored {format_signed(sum(attempt.points))} and Hard {format_signed(sum(attempt.par))}, "
            f"so you are {format_lead_over_hard(sum(self._leads))}."
        )
        self._has_copied = False
        self._select_deal(self._leads.index(max(self._leads, key=abs)))

    def _select_deal(self, deal_index: int) -> None:
        self._deal_index = deal_index
        self._comparison = build_daily_comparison(self._attempt, deal_index)
        self._emit_output(Announce(self._comparison.divergence_text))

    def _build_display(self) -> DayDisplay:
        copy_button = Control("copy", "Copied" if self._has_copied else "Copy to share", style="primary")
        return DayDisplay(
            f"The deals of {format_date(self._attempt.day)}",
            self._totals_text,
            self._share_text,
            self._bind_control(copy_button, self._copy_share_text),
            self._bind_control(Control("play-again", "Play again"), self._play_again),
            "For practice. Only your first try counts.",
            tuple(self._build_deal_tab(index, lead) for index, lead in enumerate(self._leads)),
            self._bind_control(Control("replay", "Step through"), self._open_replay),
            self._comparison,
        )

    def _build_deal_tab(self, index: int, lead: int) -> DealTab:
        button = Control(f"deal/{index}", f"Deal {index + 1}", active=index == self._deal_index)
        return DealTab(
            self._bind_control(button, partial(self._select_deal, index)),
            lead,
            format_signed(lead) if lead else "level",
            format_lead_over_hard(lead),
        )

    def _copy_share_text(self) -> None:
        self._has_copied = True
        self._emit_output(CopyText(self._share_text))

    def _play_again(self) -> None:
        self._emit_output(StartSession(DailyConfig(self._attempt.day)))

    def _open_replay(self) -> None:
        game = OpenedGame(build_daily_record(self._attempt.deals), DAILY_SEAT)
        replay = ReplayPresenter(game, self._context.get_settings(), DAILY_SEAT, (self._deal_index, 0))
        self._emit_output(OpenScreen(replay))
