import json
import re
from concurrent.futures import BrokenExecutor, Future
from contextlib import closing
from datetime import date

import pytest

from engine.practice.daily import generate_daily_deals
from euchre_qt.presenter.text.notifications import format_ending
from euchre_qt.session.config import DailyConfig
from euchre_qt.storage.daily import load_attempt
from euchre_qt.storage.games import list_games
from net.protocol.replies import Ended
from tests.euchre_qt.session.support import SessionFactory, is_mid_second_hand, play_until
from tools.drivers.stored_data import store_game

DAY = date(2027, 1, 2)
DAILY = f"daily --date {DAY} --headless --pace instant"


def test_rating_counts_bot_moves_only_with_all(run_cli_checked, data_dir):
    assert "No choices" in run_cli_checked("rating")[0]
    run_cli_checked("solo --headless --autoplay easy --level normal --pace instant --games 2")
    own_rating, full_rating = (
        json.loads(run_cli_checked(arguments)[0]) for arguments in ("rating --json", "rating --all --json")
    )
    assert (own_rating["hands"], own_rating["given_away"], own_rating["error"]) == (0, None, None)
    assert full_rating["hands"] == sum(game.hand_count for game in list_games(data_dir))
    assert full_rating["given_away"] == pytest.approx(sum(full_rating["skills"].values()), abs=0.001)
    assert full_rating["error"] > 0


def test_rating_prints_text_summary(run_cli_checked, data_dir):
    store_game(data_dir, "random moves")
    first, grade, *_, weakest = run_cli_checked("rating")
    assert re.fullmatch(r"You give away [\d.]+ ± [\d.]+ points a hand, over \d+ hands\.", first)
    assert grade.startswith("Beginner") and weakest.startswith("You lose most in")


def test_daily_scores_hard_at_par_and_counts_only_first_attempt(run_cli_checked, data_dir):
    *hands, first = map(json.loads, run_cli_checked(f"{DAILY} --autoplay hard --json"))
    assert [event["number"] for event in hands if event["event"] == "hand"] == list(range(1, 9))
    assert (first["event"], first["date"]) == ("daily", "2027-01-02")
    assert first["deals"] == [" ".join(deal.deck) for deal in generate_daily_deals(DAY)]
    assert first["points_by_deal"] == first["par_by_deal"]
    assert first["points"] == first["par"] == hands[-1]["score"][0] - hands[-1]["score"][1]
    second = json.loads(run_cli_checked(f"{DAILY} --autoplay easy --json")[-1])
    assert second["this_try"] != first["points"]
    assert second | {"this_try": first["points"]} == first
    share_text = "Euchre daily deals, 2 Jan 2027: level with Hard ●●●●●●●●, with a bot’s help"
    assert run_cli_checked(f"{DAILY} --autoplay easy")[-1] == share_text
    assert not list_games(data_dir)


def test_daily_resumes_at_same_card_in_one_process_only(run_cli_checked, data_dir):
    with closing(SessionFactory(data_dir.parent)) as sessions:
        first = sessions.start_session("Ann", DailyConfig(DAY), data_dir.name)
        (last_update,) = play_until([first], is_mid_second_hand)
        assert "Another copy" in format_ending(
            sessions.start_session("Ann", DailyConfig(DAY), data_dir.name).wait_for(Ended)
        )
        first.session.close()
        assert (
            sessions.start_session("Ann", DailyConfig(DAY), data_dir.name).wait_for().view == last_update.view
        )
    first_deal = load_attempt(data_dir, DAY).deals[0]
    run_cli_checked(f"{DAILY} --autoplay easy --resume")
    assert load_attempt(data_dir, DAY).is_complete and load_attempt(data_dir, DAY).deals[0] == first_deal


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--date 2027-02-30", "is not a date"),
        ("--headless", "--autoplay"),
        ("--rule joker=on", "the same for everybody"),
        ("--level easy", "the same for everybody"),
    ],
)
def test_daily_rejects_invalid_options_with_cause(arguments, cause, run_cli):
    status, _, message = run_cli("daily", *arguments.split())
    assert status and cause in message


def test_daily_survives_killed_worker(run_cli_checked, monkeypatch):
    failed_future = Future()
    failed_future.set_exception(BrokenExecutor())
    monkeypatch.setattr("euchre_qt.tasks.worker.submit_task", lambda *job: failed_future)
    assert len(json.loads(run_cli_checked(f"{DAILY} --autoplay easy --json")[-1])["par_by_deal"]) == 8
