"""One message of every type, with each string and list at its limit."""

from dataclasses import fields, replace
from random import Random
from typing import get_args

from engine.actions import Play
from engine.board import SEATS
from engine.bots import Level
from engine.cards import Card
from engine.events import Played
from engine.game import Game, apply_action, create_shuffled_deck, deal_next_hand
from engine.record import MoveMark, Participation, Player, Record, filter_scored_deals
from engine.rules import Rules
from engine.view import create_view
from net.protocol import limits, replies, requests
from net.protocol.evening import Evening, GameResult, PlayerResult, Tally
from net.protocol.notifications import Notification, NotificationKind, Rejection, RejectionReason
from net.protocol.options import TableOptions
from net.protocol.pace import Pace
from net.protocol.people import Binding, Contact, Member, Person, Signature
from net.protocol.room import BOT_NAMES, Room, Seat, Stage, TableInfo
from net.protocol.standing import Absence, Standing

NAME = "🃏" * limits.MAX_NAME_LENGTH
TABLE_NAME = "🃏" * limits.MAX_TABLE_NAME_LENGTH
CHAT_TEXT = "🃏" * limits.MAX_CHAT_LENGTH
COUNTER = 2**47
CARD = Card("Js")
KEYS = tuple(f"{index:08x}" * 8 for index in range(limits.MAX_MEMBERS))
SIGNATURE = Signature(KEYS[0], "5" * 128)
VOUCHERS = (SIGNATURE,) * limits.MAX_VOUCHERS
CONTACT = Contact(KEYS[0], ("fe80::1%".ljust(64, "z"),) * limits.MAX_ADDRESSES, 65535)
RULES = Rules(target=None, deals=40, deck=32, joker=True)


def make_id(number):
    return f"{number:016x}"


def make_result(number):
    players = tuple(
        PlayerResult(key, NAME, False, True, 199, 199) for key in KEYS[: 4 + limits.MAX_OTHER_PLAYERS]
    )
    return GameResult(make_id(number), make_id(number), players[:4], (199, 198), players[4:], 1.8e9)


def play_longest_game():
    """Return the game and record after 39 hands, each with every mark and four different people."""
    rng = Random(0)
    game = Game(RULES, 0)
    record = Record(RULES, (Player(NAME, Level.STEADY),) * 4)
    while game.hands_scored < RULES.deals - 1:
        deck = create_shuffled_deck(RULES, rng)
        record = record.with_deal(game.next_dealer, deck)
        game, _ = deal_next_hand(game, deck)
        while game.to_act is not None:
            action = rng.choice(game.hand.legal_actions)
            for mark in MoveMark:
                record = record.with_mark(mark)
            record = record.with_action(action)
            game, _ = apply_action(game, game.to_act, action)
    participations = tuple(
        Participation(f"{4 * index + seat:064x}", NAME, seat, (index,))
        for index in range(game.hands_scored)
        for seat in SEATS
    )
    return game, replace(filter_scored_deals(record), participations=participations)


def make_room():
    members = tuple(
        Member(
            key,
            NAME,
            portrait=63,
            autoplay=Level.STEADY,
            binding=Binding(key, key, COUNTER, SIGNATURE),
            signing_key=key,
            contact=CONTACT,
            pc_key=key,
            last_seat=3,
            first_chat_number=COUNTER,
        )
        for key in KEYS
    )
    seatings = [
        tuple(Seat(BOT_NAMES[seat], Level.STEADY, KEYS[4 * table_id + seat]) for seat in SEATS)
        for table_id in range(limits.MAX_TABLES)
    ]
    tables = tuple(
        TableInfo(
            table_id, seating, seating, seating, Stage.PLAYING, paused_by=NAME, game_id=make_id(table_id)
        )
        for table_id, seating in enumerate(seatings)
    )
    queue = KEYS[4 * limits.MAX_TABLES :]
    return Room(
        make_id(0), TABLE_NAME, KEYS[0], members, tables, TableOptions(RULES), queue, removed_keys=KEYS
    )


GAME, RECORD = play_longest_game()
RESULT = make_result(0)
ALLOWED_TYPES = set(get_args(requests.MemberRequest)) - {requests.Act, requests.Claim}
UPDATE = replies.Update(
    make_room(),
    KEYS[1],
    Evening(
        make_id(0),
        tuple(map(make_result, range(limits.MAX_GAMES_PER_EVENING))),
        opening_tallies=tuple(Tally(key, NAME, games=9, wins=5) for key in KEYS[:4]),
    ),
    tuple(
        Evening(make_id(1 + index), (make_result(1000 + index),)) for index in range(limits.MAX_PAST_RESULTS)
    ),
    allowed=tuple(request_type.__name__ for request_type in ALLOWED_TYPES),
    vouchers=VOUCHERS,
    other_checkpoints=tuple(replies.Checkpoint(index, RECORD, 3) for index in range(1, limits.MAX_TABLES)),
    seat=1,
    turn=COUNTER,
    view=create_view(GAME, 1),
    events=(Played(0, CARD),),
    clock=600.0,
    run_out=replies.RunOut(replies.RunOutReason.CLAIMED, 0, (CARD,) * 5),
    take_back=replies.TakeBack(0, CARD),
    record=RECORD,
)
NOTIFICATION = Notification(NotificationKind.RENAMED, NAME, NAME)
STANDING = Standing(
    (COUNTER, 39), 99, {key[:8]: 1.5 for key in KEYS}, {key[:8]: Absence(1.5, True) for key in KEYS}
)
REPLIES = [
    replies.Status(make_id(0), COUNTER, KEYS[0], TABLE_NAME, 4, True, "5" * 128, VOUCHERS, STANDING),
    replies.PinChallenge(bytes(33), bytes(32)),
    UPDATE,
    replies.ChatMessage(COUNTER, KEYS[0], NAME, CHAT_TEXT),
    NOTIFICATION,
    Rejection(RejectionReason.ILLEGAL_MOVE, Play(CARD)),
    replies.NameConflict(Person(KEYS[0], NAME, 63)),
    replies.GameRecord(RESULT, RECORD),
    replies.Ended(
        replies.Cause.PASSED_ON, next_host=replies.HostAddress(KEYS[0], CONTACT), detail=NOTIFICATION
    ),
    requests.Ping(),
]

_REQUEST_VALUES = {
    "version": limits.PROTOCOL_VERSION,
    "name": NAME,
    "person_id": KEYS[0],
    "member_id": KEYS[0],
    "device": SIGNATURE,
    "pc": SIGNATURE,
    "contact": CONTACT,
    "vouchers": VOUCHERS,
    "link_pass": "a" * 32,
    "pin_opening": bytes(33),
    "confirmation": bytes(32),
    "binding_serial": COUNTER,
    "binding": Binding(KEYS[0], KEYS[1], COUNTER, SIGNATURE),
    "autoplay": Level.STEADY,
    "level": Level.STEADY,
    "pace": Pace.SLOW,
    "turn": COUNTER,
    "request_id": COUNTER,
    "action": Play(CARD),
    "seat": 3,
    "portrait": 63,
    "text": CHAT_TEXT,
    "evening_id": make_id(0),
    "result_id": make_id(0),
    "result": RESULT,
    "options": TableOptions(RULES, 600),
}
REQUESTS = [
    request_type(*(field.type is bool or _REQUEST_VALUES[field.name] for field in fields(request_type)))
    for request_type in get_args(requests.Request)
]
