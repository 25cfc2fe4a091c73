"""Builds the Statistics tab from the stored totals."""

from collections.abc import Mapping, Sequence

from engine.stats import LUCKY_CARD_PREDICATES
from euchre_qt.presenter.history.statistics_display import (
    CallsBySeat,
    CallsColumn,
    ChartPanel,
    Luck,
    Ring,
    RingSegment,
    StatisticsTab,
    Tile,
    Tone,
    WinRateRow,
    WinRates,
)
from euchre_qt.presenter.text.formatting import format_count, format_date
from euchre_qt.presenter.view_models.charts import TrendChart, TrendPoint, build_ticks
from euchre_qt.presenter.view_models.empty_state import EmptyState
from euchre_qt.presenter.view_models.portraits import get_bot_portrait
from euchre_qt.storage.statistics import MAX_PLAYER_RECORDS, PlayerRecord, Statistics

_SEAT_NAMES = ("First", "Second", "Third", "Dealer")
_MIN_LUCK_HANDS = 20  # with fewer, the band's normal approximation is inaccurate
_LUCK_BAND_DEVIATIONS = 2  # covers about 95% of fair samples


def build_statistics_tab(statistics: Statistics) -> StatisticsTab | EmptyState:
    counts = statistics.counts
    if not counts["hands"]:
        text = "Play a few hands to see your wins, your calls, and whether the cards are really against you."
        return EmptyState("Nothing to count yet", text)
    columns = tuple(_build_calls_column(counts, index) for index in range(len(_SEAT_NAMES)))
    call_count = sum(column.call_count for column in columns)
    made_count = sum(column.made_count for column in columns)
    return StatisticsTab(
        summary=(
            Tile(f"{statistics.finished_count:,}", "Games finished"),
            Tile(_format_percentage(statistics.wins, statistics.finished_count), "Games won"),
            Tile(f"{counts['hands']:,.0f}", "Hands played"),
            Tile(_format_percentage(made_count, call_count), "Calls that scored"),
        ),
        partners=_build_wins_panel("Partners", "Games you won with each player.", statistics.partners),
        opponents=_build_wins_panel("Opponents", "Games you won against each player.", statistics.opponents),
        calls=_build_calls_panel(columns),
        loners=_build_loners_panel(counts),
        defence=(
            _build_defence_tile("Euchres inflicted", counts["euchres_inflicted"], counts["defences"], "call"),
            _build_defence_tile("Loners stopped", counts["loners_stopped"], counts["loners_faced"], "loner"),
        ),
        points_lost=_build_points_lost_panel(statistics),
        luck=_build_luck_panel(counts),
    )


def _format_percentage(part: float, total: float) -> str:
    return f"{part / total:.0%}" if total else "–"


def _build_wins_panel(heading: str, note: str, players: Sequence[PlayerRecord]) -> ChartPanel:
    if not players:
        return ChartPanel(heading, "Finish a game to see this.")
    if len(players) == MAX_PLAYER_RECORDS:
        note += " These are the players you meet most."
    rows = tuple(
        WinRateRow(
            player.name,
            get_bot_portrait(player.name) if player.level else "",
            player.title,
            f"{player.wins:,} of {player.games:,}",
            player.wins / player.games,
            _format_percentage(player.wins, player.games),
        )
        for player in players
    )
    accessible_text = "; ".join(
        f"{player.title}: you won {player.wins} of {player.games}" for player in players
    )
    return ChartPanel(heading, note, (WinRates(rows, accessible_text),))


def _build_calls_column(counts: Mapping[str, float], seat_index: int) -> CallsColumn:
    call_count = int(counts[f"calls_{seat_index}"])
    made_count = call_count - int(counts[f"euchred_{seat_index}"])
    rate_text = f"{_format_percentage(made_count, call_count)} made" if call_count else ""
    return CallsColumn(_SEAT_NAMES[seat_index], call_count, made_count, f"{call_count:,}", rate_text)


def _build_calls_panel(columns: tuple[CallsColumn, ...]) -> ChartPanel:
    if not any(column.call_count for column in columns):
        return ChartPanel("Calls by seat", "You have not called trump yet.")
    accessible_text = "; ".join(
        f"{column.seat_name}: {column.call_count} calls, {column.call_count - column.made_count} euchred"
        for column in columns
    )
    chart = CallsBySeat(columns, "Made", "Euchred", accessible_text)
    return ChartPanel("Calls by seat", "First seat is on the dealer's left.", (chart,))


def _build_loners_panel(counts: Mapping[str, float]) -> ChartPanel:
    total = int(counts["loners"])
    if not total:
        return ChartPanel("Loners", "You have not gone alone yet. All five tricks alone score 4.")
    swept_count = int(counts["loners_swept"])
    euchred_count = int(counts["loners_euchred"])
    outcomes: tuple[tuple[str, int, Tone], ...] = (
        ("All five tricks", swept_count, "good"),
        ("Three or four", total - swept_count - euchred_count, "neutral"),
        ("Euchred", euchred_count, "bad"),
    )
    segments = tuple(
        RingSegment(name, count / total, f"{count:,}  ({_format_percentage(count, total)})", tone)
        for name, count, tone in outcomes
    )
    accessible_text = ", ".join(f"{count:,} {name.lower()}" for name, count, _ in outcomes)
    ring = Ring(f"{total:,}", "tried", segments, accessible_text)
    return ChartPanel("Loners", "How it went when you played alone.", (ring,))


def _build_defence_tile(name: str, success_count: float, opportunity_count: float, noun: str) -> Tile:
    caption = name
    if opportunity_count:
        percentage = _format_percentage(success_count, opportunity_count)
        caption += f": {percentage} of {format_count(int(opportunity_count), noun)} against you"
    return Tile(f"{success_count:,.0f}", caption)


def _build_points_lost_panel(statistics: Statistics) -> ChartPanel:
    heading = "Points lost a hand"
    average = statistics.counts["points_lost"] / statistics.counts["hands"]
    summary = f"The other side has scored {average:.2f} points a hand against you. Lower is better."
    if len(statistics.periods) < 2:
        return ChartPanel(heading, f"{summary} The chart starts with your second game.")
    points = []
    for period in statistics.periods:
        loss = period.points_lost / period.hands
        date_text = format_date(period.started)
        if period.games > 1:
            detail = f"{loss:.2f} a hand in {period.games:,} games from {date_text}"
        else:
            detail = f"{loss:.2f} a hand in the game of {date_text}"
        points.append(TrendPoint(loss, date_text, detail))
    max_value = max(1, *(point.value for point in points))
    step = 0.25 if max_value <= 1.25 else 0.5 if max_value <= 2.5 else 1
    chart = TrendChart(tuple(points), build_ticks(max_value, step), average, f"{heading}, over time")
    return ChartPanel(heading, f"{summary} The dashed line is that average.", (chart,))


def build_luck(name: str, dealt: float, expected: float, variance: float) -> Luck:
    deviations = (dealt - expected) / variance**0.5
    count_text = f"{dealt:,.0f} dealt, {expected:,.0f} expected"
    outlier_text = "More than usual" if dealt > expected else "Fewer than usual"
    verdict = "Within chance" if abs(deviations) <= _LUCK_BAND_DEVIATIONS else outlier_text
    accessible_text = f"{name}: {count_text}. {verdict}"
    return Luck(name, count_text, verdict, deviations, _LUCK_BAND_DEVIATIONS, accessible_text)


def _build_luck_panel(counts: Mapping[str, float]) -> ChartPanel:
    hand_count = int(counts["luck_hands"])
    exclusion_note = ""
    if hand_count < counts["hands"]:
        exclusion_note = " Turned jokers, and games in which poor hands can be thrown in, are left out."
    if hand_count < _MIN_LUCK_HANDS:
        remaining_text = format_count(_MIN_LUCK_HANDS - hand_count, "more hand")
        note = f"Play {remaining_text} to see how your cards compare with chance.{exclusion_note}"
        return ChartPanel("Luck of the deal", note)
    note = (
        f"Your cards in {hand_count:,} hands, taking the turned-up suit as trump. A fair shuffle puts each "
        f"dot in its band about 19 times in 20, so now and then one lies outside.{exclusion_note}"
    )
    gauges = tuple(
        build_luck(
            kind.capitalize(), *(counts[f"{kind}_{name}"] for name in ("dealt", "expected", "variance"))
        )
        for kind in LUCKY_CARD_PREDICATES
    )
    return ChartPanel("Luck of the deal", note, gauges)
