"""Under any request sequence, the server never raises, busy-loops or sends a reply that fails validation."""

from collections import defaultdict
from random import Random

import pytest

from engine.bots import Level
from engine.rules import Rules
from net.protocol import requests as ask
from net.protocol.codec import ReplyWriter, create_reply_reader
from net.protocol.options import RotationMode, TableOptions
from net.protocol.pace import Pace
from net.protocol.people import DeviceKind
from net.protocol.replies import NameConflict
from net.server.effects import Send
from net.server.peers import LOCAL
from tests.net.support import PIN, TableHarness, make_key

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Otto")


class ValidatingHarness(TableHarness):
    """Round-trips every reply to a guest's PC through the codec and its validation."""

    def __init__(self, **options):
        self.browsers = set()
        self._codecs = defaultdict(lambda: (ReplyWriter(), create_reply_reader()))
        super().__init__(**options)

    def execute_effects(self, effects):
        for effect in effects:
            if isinstance(effect, Send) and effect.peer not in (LOCAL, *self.browsers):
                writer, reader = self._codecs[effect.peer]
                assert list(reader.feed_data(writer.encode_reply(effect.reply))) == [effect.reply]
        super().execute_effects(effects)


def generate_request(rng, harness, peer):
    member_key = rng.choice(harness.room.members).id
    seat = rng.randrange(4)
    flag = rng.random() < 0.5
    update = harness.get_last_reply(peer)
    options = TableOptions(
        harness.room.options.rules, rng.choice([None, 1]), flag, rng.choice(list(RotationMode))
    )
    join_request_ids = [join_request.id for join_request in harness.get_last_reply(LOCAL).join_requests]
    requests = [
        *(
            request_type()
            for request_type in (ask.Hurry, ask.SkipHand, ask.UsedHint, ask.Undo, ask.AskTakeBack, ask.Leave)
        ),
        *(
            request_type()
            for request_type in (ask.BackToLobby, ask.EndEvening, ask.Start, ask.ChangePartners)
        ),
        *(request_type(flag) for request_type in (ask.AnswerTakeBack, ask.Watch, ask.StepAway, ask.SetOpen)),
        *(request_type(member_key) for request_type in (ask.Nudge, ask.StandIn, ask.FreeSeat, ask.Remove)),
        ask.Pause(rng.random() < 0.2),
        ask.InvitePhones(rng.random() < 0.9),
        ask.UseAsScreen(rng.random() < 0.3),
        ask.ShowCodeOnScreens(flag),
        ask.GiveUp() if rng.random() < 0.2 else ask.Start(),
        ask.Claim(update.turn if update else 0),
        ask.TakeSeat(seat),
        ask.PutInSeat(member_key, seat),
        ask.Rename(rng.choice(["", "Host", "Walt the bot", *NAMES])),
        ask.Say("hello"),
        ask.SetPace(rng.choice(list(Pace))),
        ask.SetLevel(seat, rng.choice([None, *Level])),
        ask.SetOptions(options),
        ask.Admit(rng.choice(join_request_ids or [0]), flag),
    ]
    return rng.choice(requests)


def join_random_peer(rng, harness):
    name = rng.choice(NAMES)
    state = harness.server.state
    if rng.random() < 0.6:
        peer = harness.join_guest(
            name, rng.choice([state.link_pass] * 20 + [None, PIN]), watch=rng.random() < 0.1
        )
    else:
        peer = join_random_browser(rng, harness, name)
    if harness.get_last_reply(peer, NameConflict):
        harness.send_request(peer, ask.ResolveName(rng.random() < 0.5))


def join_random_browser(rng, harness, name):
    state = harness.server.state
    claimed_key = rng.choice([None, None, rng.choice(harness.room.members).id])
    device = rng.choice([DeviceKind.PHONE, DeviceKind.PHONE, DeviceKind.SCREEN])
    peer = harness.connect_peer()
    harness.browsers.add(peer)
    harness.send_request(
        peer,
        ask.BrowserHello(
            make_key(f"{rng.choice(NAMES)}'s {device}"), name, device, state.phone_pass, claimed_key
        ),
    )
    return peer


def assert_one_holder_per_hand(harness):
    updates = filter(None, map(harness.get_last_reply, (LOCAL, *harness.connected_peers)))
    hands = [(update.table.id, update.seat) for update in updates if update.own_view]
    assert len(hands) == len(set(hands))
    seated_ids = [seat.member_id for table in harness.room.tables for seat in table.seating if seat.member_id]
    assert len(seated_ids) == len(set(seated_ids))


def play_random_moves(rng, harness):
    for peer in (LOCAL, *sorted(harness.connected_peers)):
        if (update := harness.get_last_reply(peer)) and update.is_allowed(ask.Act):
            harness.send_request(peer, ask.Act(update.turn, rng.choice(update.view.legal_actions)))


@pytest.mark.parametrize("seed", range(6))
def test_server_survives_random_request_sequences(seed):
    rng = Random(seed)
    harness = ValidatingHarness(
        seed=seed, rules=Rules(target=1), unattended=rng.random() < 0.2, table_count=1 + seed % 2
    )
    for _ in range(400):
        roll = rng.random()
        peer = rng.choice([LOCAL, rng.choice([LOCAL, *sorted(harness.connected_peers)])])
        if roll < 0.08:
            join_random_peer(rng, harness)
        elif roll < 0.1 and peer != LOCAL:
            harness.connected_peers.discard(peer)
            harness.disconnect_peer(peer)
        elif roll < 0.45:
            harness.send_request(peer, generate_request(rng, harness, peer))
        elif roll < 0.75:
            play_random_moves(rng, harness)
        else:
            harness.advance_time(rng.choice([1, 3, 3, 24]), step=1)
        assert_one_holder_per_hand(harness)
        for _ in range(50):
            if (deadline := harness.server.wake_at) is None or deadline > harness.now:
                break
            harness.execute_effects(harness.server.tick(harness.now))
        else:
            pytest.fail("wake_at is still due after 50 ticks")
