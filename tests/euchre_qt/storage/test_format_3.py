"""Tests on a data directory in format 3. The fixture never changes; every later version must open it."""

from contextlib import closing
from datetime import date

import pytest

from engine.record import replay_record
from engine.rules import Rules
from euchre_qt.session.config import HostConfig, JoinConfig, SoloConfig
from euchre_qt.storage.daily import load_attempt
from euchre_qt.storage.drills import count_due_drills
from euchre_qt.storage.evenings import load_evenings, load_results
from euchre_qt.storage.games import list_games, load_game
from euchre_qt.storage.profiles import load_profiles
from euchre_qt.storage.ratings import load_rating_history
from euchre_qt.storage.resume_states import load_resume_states
from euchre_qt.storage.settings import load_settings
from net.protocol.replies import ChatMessage
from tests.euchre_qt.session.support import SessionFactory
from tests.euchre_qt.storage.samples import copy_sample_directory


@pytest.fixture
def sample_dir(tmp_path):
    return copy_sample_directory(3, tmp_path / "pc")


def test_format_3_settings_profiles_and_resume_state_load(sample_dir):
    assert load_settings(sample_dir).saved_rules == {"Sunday": Rules(target=11, joker=True)}
    ann, bob = load_profiles(sample_dir)
    (state,) = load_resume_states(sample_dir)
    assert (ann.name, ann.person_id) == ("Ann", state.room.host_id)
    assert bob == ("Bob", state.person_id, state.token)
    assert (state.can_take_over, len(state.past_evenings)) == (True, 1)


def test_format_3_history_evenings_and_merge_load(sample_dir):
    games = list_games(sample_dir)
    scores = [replay_record(load_game(sample_dir, game.id).record).score for game in games]
    assert scores == [(0, 1), (0, 1), (2, 0), (2, 0), (0, 2), (0, 2), (1, 0)]
    assert sum(game.is_credited for game in games) == 4
    history = load_evenings(sample_dir)
    assert {row.person.name: row.counts["games"] for row in history.build_family_table()} == {
        "Ann": 2,
        "Bob": 2,
    }
    assert [person.name for person in history.people.values() if person.merged_into] == ["Bobby"]
    assert [len(load_results(sample_dir, evening.id)) for evening in history.evenings] == [1, 1]


def test_format_3_rating_daily_deals_and_drills_load(sample_dir):
    assert load_rating_history(sample_dir).overall.hands == 6
    assert load_attempt(sample_dir, date(2027, 1, 1)).is_complete
    assert count_due_drills(sample_dir, date(2027, 2, 1)) == 1


def test_format_3_games_resume_with_guest_seated(sample_dir):
    with closing(SessionFactory(sample_dir.parent)) as sessions:
        solo = sessions.start_session("Ann", SoloConfig(resume=True), "pc").wait_for().view
        host = sessions.start_session("Ann", HostConfig(resume=True, port=0), "pc")
        hosted = host.wait_for().view
        chat_message = host.wait_for(ChatMessage)
        guest = sessions.start_session("Bob", JoinConfig(host.address), "pc").wait_for()
    assert (solo.score, " ".join(solo.cards)) == ((1, 0), "9h Jd Jh Qc Qs")
    assert (hosted.score, " ".join(hosted.cards)) == ((0, 1), "Jd Jh Kc Kh Qh")
    assert (chat_message.text, guest.seat, guest.evening.tallies[guest.member_id].games) == (
        "Good luck",
        2,
        1,
    )
    assert [member.device for member in guest.room.members if member.device_key] == ["pc", "pc", "phone"]
