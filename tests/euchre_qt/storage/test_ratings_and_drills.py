from dataclasses import replace
from datetime import date, timedelta
from random import Random

import pytest

from engine.practice.daily import DailyAttempt
from engine.practice.rating import Skill, combine_ratings, rate_game
from euchre_qt.session.backfill import BackfillResult, run_backfill_step
from euchre_qt.storage.daily import count_streak, load_attempt, load_day_summaries, save_attempt
from euchre_qt.storage.database import get_database_path, open_transaction
from euchre_qt.storage.drills import count_due_drills, record_answer, select_next_drill
from euchre_qt.storage.files import CorruptDataError
from euchre_qt.storage.games import delete_game
from euchre_qt.storage.ratings import (
    RECENT_GAME_COUNT,
    count_unrated_games,
    load_rating_history,
    load_recent_rating,
    rate_next_batch,
)
from euchre_qt.storage.statistics import load_statistics
from tools.drivers.stored_data import SAMPLE_PLAYERS, get_sample_attempt, store_game

TODAY = date(2027, 3, 10)


def run_backfill_to_completion(data_dir):
    while any(run_backfill_step(data_dir)):
        pass


def test_ratings_are_computed_newest_first_and_combine(data_dir):
    records = [store_game(data_dir, str(number), seed=1 + number % 3, hand_count=2) for number in range(25)]
    store_game(data_dir, "hosted", seat=None)
    assert (count_unrated_games(data_dir), rate_next_batch(data_dir), count_unrated_games(data_dir)) == (
        25,
        10,
        15,
    )
    ratings = [rate_game(record, 0).own for record in records]
    assert load_rating_history(data_dir).overall.losses == pytest.approx(
        combine_ratings(ratings[-10:]).losses, abs=1e-4
    )
    assert [rate_next_batch(data_dir) for _ in range(3)] == [10, 5, 0]
    history = load_rating_history(data_dir)
    assert history.overall.standard_error == pytest.approx(combine_ratings(ratings).standard_error, abs=1e-4)
    assert (history.game_count, history.recent.hands) == (25, 2 * RECENT_GAME_COUNT)
    assert load_recent_rating(data_dir) == (history.recent, 0)


def test_rating_follows_continued_and_deleted_game(data_dir):
    for hand_count in (1, 3):
        store_game(data_dir, "game", hand_count=hand_count)
        run_backfill_to_completion(data_dir)
        assert load_rating_history(data_dir).overall.hands == hand_count
    assert count_due_drills(data_dir, TODAY)
    delete_game(data_dir, 1)
    assert (load_rating_history(data_dir).game_count, count_due_drills(data_dir, TODAY)) == (0, 0)


@pytest.mark.parametrize("damage", ["'{'", "replace(record, '\"pass\"', '\"Js\"')"])
def test_rating_skips_corrupt_game(data_dir, damage):
    store_game(data_dir, "sound", hand_count=2)
    store_game(data_dir, "damaged")
    with open_transaction(data_dir) as db:
        db.execute(f"UPDATE records SET record = {damage} WHERE game = 2")
    assert (
        rate_next_batch(data_dir),
        rate_next_batch(data_dir),
        load_rating_history(data_dir).game_count,
    ) == (2, 0, 1)


def test_backfill_returns_corrupt_database_error_as_text(data_dir):
    data_dir.mkdir()
    get_database_path(data_dir).write_text("not a database " * 99, "utf-8")
    assert "is damaged" in run_backfill_step(data_dir).error_message


def test_drill_repeats_in_other_suits_at_growing_intervals(data_dir):
    record = store_game(data_dir, "game", hand_count=2)
    rate_next_batch(data_dir)
    assert count_due_drills(data_dir, TODAY) == 0  # until the coach has confirmed it
    run_backfill_to_completion(data_dir)
    assert run_backfill_step(data_dir) == BackfillResult()
    due_count = count_due_drills(data_dir, TODAY)
    drill = select_next_drill(data_dir, None, TODAY, Random(1))
    assert drill.game_date and drill.puzzle.view.seat == 0
    assert drill.puzzle.record.deals[0].deck not in [deal.deck for deal in record.deals]
    answers = (False, True, True, False, True, True, True, True, True)
    intervals = [
        (due := record_answer(data_dir, drill, is_correct, TODAY)) and (due - TODAY).days
        for is_correct in answers[:4]
    ]
    assert intervals == [1, 3, 7, 1]
    assert [count_due_drills(data_dir, TODAY + timedelta(days)) for days in (0, 1)] == [
        due_count - 1,
        due_count,
    ]
    *_, last = (record_answer(data_dir, drill, is_correct, TODAY) for is_correct in answers[4:])
    assert last is None and count_due_drills(data_dir, date.max) == due_count - 1


def test_stock_drills_repeat_only_after_wrong_answer(data_dir):
    rng = Random(1)
    drills = []
    for number in range(100):
        drills.append(select_next_drill(data_dir, Skill.LEADING, TODAY, rng))
        record_answer(data_dir, drills[-1], number != 7, TODAY)
    assert len({drill.key for drill in drills}) == 100
    assert not any(drill.is_repeat or drill.game_date or drill.puzzle.view.board.trick for drill in drills)
    assert select_next_drill(data_dir, Skill.LEADING, TODAY, rng).is_repeat
    tomorrow = TODAY + timedelta(1)
    assert (
        count_due_drills(data_dir, tomorrow) == 1
        and select_next_drill(data_dir, None, tomorrow, rng).key == drills[7].key
    )


def test_streak_counts_finished_days_started_on_time(data_dir):
    def play_day(days_ago, days_late=0, deal_count=8):
        day = TODAY - timedelta(days_ago)
        save_attempt(
            data_dir,
            replace(get_sample_attempt(), day=day, deals=get_sample_attempt().deals[:deal_count]),
            day + timedelta(days_late),
        )
        return count_streak(load_day_summaries(data_dir), TODAY)

    assert [play_day(2), play_day(4), play_day(1), play_day(3, days_late=3), play_day(0, deal_count=3)] == [
        0,
        0,
        2,
        2,
        2,
    ]
    assert play_day(0, days_late=1) == 3  # it was finished after midnight
    assert count_streak(load_day_summaries(data_dir), TODAY + timedelta(2)) == 0


def test_corrupt_daily_attempt_can_be_quarantined(data_dir):
    save_attempt(data_dir, get_sample_attempt(), TODAY)
    day = get_sample_attempt().day
    assert load_attempt(data_dir, day) == get_sample_attempt()
    with open_transaction(data_dir) as db:
        db.execute("UPDATE daily SET deals = '[7]'")
    with pytest.raises(CorruptDataError) as raised:
        load_attempt(data_dir, day)
    assert raised.value.quarantine().read_text("utf-8").startswith("[7]")
    assert load_attempt(data_dir, day) == DailyAttempt(day)


def test_statistics_count_bot_separately_per_level(data_dir):
    for number, level in enumerate(("easy", "hard", "hard")):
        store_game(
            data_dir,
            str(number),
            players=(*SAMPLE_PLAYERS[:2], replace(SAMPLE_PLAYERS[2], bot=level), SAMPLE_PLAYERS[3]),
        )
    partners = load_statistics(data_dir).partners
    assert [(partner.title, partner.games) for partner in partners] == [
        ("Otto (Hard)", 2),
        ("Otto (Easy)", 1),
    ]


def test_drills_skip_game_corrupted_after_confirmation(data_dir):
    store_game(data_dir, "game", hand_count=2)
    run_backfill_to_completion(data_dir)
    with open_transaction(data_dir) as db:
        db.execute("UPDATE records SET record = '{'")
    assert count_due_drills(data_dir, TODAY)
    assert select_next_drill(data_dir, None, TODAY, Random(1)).game_date is None
