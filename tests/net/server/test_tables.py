"""A room with more than one table."""

from random import Random

from engine.rules import Rules
from net.failover.takeover import build_host_resume_state, build_takeover_state
from net.protocol import requests as ask
from net.protocol.room import Stage
from net.server.peers import LOCAL
from tests.net.support import TableHarness


def start_two_tables(**options):
    """Return the harness and six phones, of which the last two sit at the second table."""
    harness = TableHarness(table_count=2, unattended=True, **options)
    harness.send_request(LOCAL, ask.InvitePhones(True))
    phones = [harness.join_by_phone(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")]
    for phone in (phones[0], phones[4]):
        harness.send_request(phone, ask.Start())
    return harness, phones


def test_move_is_sent_only_to_its_table():
    harness, phones = start_two_tables()
    mover = next(peer for peer in phones[:4] if harness.get_last_reply(peer).is_allowed(ask.Act))
    counts = [len(harness.replies[peer]) for peer in phones]
    update = harness.get_last_reply(mover)
    harness.send_request(mover, ask.Act(update.turn, update.view.legal_actions[0]))
    assert [len(harness.replies[peer]) - count for peer, count in zip(phones, counts, strict=True)] == [
        1
    ] * 4 + [0] * 2


def test_each_table_adds_its_result_to_one_scoresheet():
    harness, _ = start_two_tables(rules=Rules(target=1))
    harness.play_until(lambda: all(table.stage is Stage.OVER for table in harness.room.tables))
    evening = harness.server.state.evening
    assert evening.game_count == 2
    assert [tally.games for tally in evening.tallies.values() if not tally.is_bot] == [1] * 6


def test_takeover_keeps_scored_hands_of_every_table():
    harness, _ = start_two_tables(rules=Rules(target=21))
    harness.play_until(lambda: all(checkpoint.record.deals for checkpoint in harness.server.checkpoints))
    expected = [checkpoint.record for checkpoint in harness.server.checkpoints]
    watcher = harness.join_guest("Gus", watch=True)
    resume_state = build_host_resume_state(harness.server).with_update(harness.get_last_reply(watcher))
    assert [table.record for table in build_takeover_state(resume_state, Random(0)).tables] == expected
