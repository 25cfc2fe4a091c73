import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.actions import Discard
from engine.egn import MAX_BYTES, EgnError, read_egn, write_egn
from engine.egn.known import get_known_cards, get_known_hands, get_known_kitty, get_known_upcard
from engine.record import iter_record_steps, replay_record
from engine.rules import FarmersHand
from tests.engine.egn.files import (
    HANDS,
    SAMPLES_DIRECTORY,
    TRICKS,
    build_deal,
    build_document,
    import_document,
    requires_samples,
)

LONE_TRICKS = "Jh Th 9h, Jd 9c Td, Ah Tc Qd, As Ts Qs, 9d Ad Kd"


def get_imported_score(json_data):
    return replay_record(import_document(json_data).record).score


def get_known_hands_at(game, action_count):
    record = game.record.truncate_to(0, action_count)
    return get_known_hands(record.deals[0], replay_record(record).hand)


@requires_samples
def test_samples_keep_score_through_export():
    for name, expected in json.loads((SAMPLES_DIRECTORY / "scores.json").read_text()).items():
        if expected is None:
            with pytest.raises(EgnError, match=r"Deal 1 .* Qs \(the queen of spades\)"):
                read_egn((SAMPLES_DIRECTORY / name).read_bytes())
            continue
        record = read_egn((SAMPLES_DIRECTORY / name).read_bytes()).record
        assert list(replay_record(record).score) == expected, name
        reimported = read_egn(write_egn(record).encode()).record
        assert replay_record(reimported).score == replay_record(record).score
        assert [imported_deal.unknown for imported_deal in reimported.deals] == [
            imported_deal.unknown for imported_deal in record.deals
        ]


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n ", "\n\N{NO-BREAK SPACE}").encode(),
        lambda text: text.replace("\n ", "\n \N{IDEOGRAPHIC SPACE}").encode("utf-16"),
        lambda text: text.lower().encode(),
        lambda text: text.upper().replace("FALSE", "false").encode(),
        lambda text: re.sub(r'"T([cdhs])"', r'"10\1"', text).encode(),
        lambda text: re.sub(r'"9([cdhs])"', r'" N\1 "', text).encode(),
        lambda text: re.sub(r'"(.)h"', r'"\1♥"', text).encode(),
        lambda text: text.replace('"Jh"', '"R"').replace('"Jd"', '"L"').encode(),
        lambda text: text.replace('"Ah"', '"At"').replace('"Ad"', '"An"').encode(),
    ],
)
def test_import_ignores_encoding_and_spelling(encode):
    json_data = build_document(build_deal(isAlone=False))
    assert (
        read_egn(encode(json.dumps(json_data, indent=1))).record.deals
        == import_document(json_data).record.deals
    )


def test_import_rebuilds_hands_from_tricks_only():
    game = import_document(build_document(build_deal()))
    imported_deal = game.record.deals[0]
    assert get_known_hands_at(game, 0)[0] == tuple(sorted(HANDS[0].split()))
    assert get_known_hands_at(game, 0)[3] == ("Kd", "Qd", "Qs", "Td", None)
    assert get_known_hands_at(game, 2)[3] == ("9h", "Kd", "Qd", "Qs", "Td")
    assert get_known_cards(imported_deal, imported_deal.actions[1]) == (None,)
    assert get_known_kitty(imported_deal, replay_record(game.record).hand) == (None,) * 3
    assert not re.search('"(Ac|Kc|Qc|Ks|discard)"', write_egn(game.record))


def test_import_deduces_implied_cards():
    imported_deal = import_document(build_document(build_deal(hands=HANDS))).record.deals[0]
    assert (imported_deal.unknown, imported_deal.untraced, imported_deal.actions[1]) == (
        (),
        (),
        Discard("Ac"),
    )


def test_import_masks_dealer_cards_after_unstated_discard():
    game = import_document(build_document(build_deal(hands=HANDS, tricks="Jh Th Qh 9h, Jd 9c Kh Td")))
    assert None not in get_known_hands_at(game, 1)[3]
    assert get_known_hands_at(game, 2)[3] == ("9h", "Td", None, None, None)


def test_import_leaves_inactive_hand_unknown():
    game = import_document(build_document(build_deal(isAlone=True, tricks=LONE_TRICKS)))
    assert get_known_hands_at(game, 0)[2] == (None,) * 5
    assert replay_record(game.record).score == (1, 0)


def test_import_placeholders_respect_voids():
    hand = replay_record(import_document(build_document(build_deal(tricks="Jh 9c 9s 9h"))).record).hand
    assert not [
        card for card in hand.cards_by_seat[1] + hand.cards_by_seat[2] if card[1] == "h" or card == "Jd"
    ]


def test_import_accepts_irrelevant_unknown_play():
    game = import_document(build_document(build_deal(tricks=TRICKS.replace("Th Qh", "Xx Xh")), build_deal()))
    imported_deal = game.record.deals[0]
    assert replay_record(game.record).score == (2, 0)
    assert [get_known_cards(imported_deal, action) for action in imported_deal.actions[2:5]] == [
        ("Jh",),
        (None,),
        (None,),
    ]


def test_import_truncates_last_deal_at_ambiguous_trick():
    game = import_document(build_document(build_deal(), build_deal(tricks=TRICKS.replace("9d Ad", "9d Xx"))))
    assert len(replay_record(game.record).hand.board.tricks) == 4
    assert "trick 5 depends on Xx" in game.warnings[0]


@pytest.mark.parametrize(
    ("calls", "upcard", "tricks"), [("Pass " * 4 + "h", "Xx", "Jh"), ("Order", "Xh", "Jh")]
)
def test_import_accepts_unknown_upcard(calls, upcard, tricks):
    record = import_document(build_document(build_deal(calls, tricks, upcard))).record
    assert get_known_upcard(record.deals[0]) is None
    assert json.loads(write_egn(record))["deals"][0]["initialState"]["upCard"] == upcard


def test_import_resolves_relative_suits():
    game = import_document(build_document(build_deal(upcard="9t", tricks="R L At 9t, An Ag Ah 9n")))
    assert [play.card for play in replay_record(game.record).hand.board.plays][:5] == [
        "Js",
        "Jc",
        "As",
        "9s",
        "Ac",
    ]
    assert "spades stand for trump" in game.warnings[0]


def test_import_scores_lone_defender():
    tricks = "Ac Kc, 9s As, Jh 9d, Jd Td, Ah Qd"
    assert get_imported_score(
        build_document(build_deal(isAlone=True, aloneDefender=1, tricks=tricks), defend_alone=True)
    ) == (0, 4)


def test_import_makes_dealer_maker_on_joker_upcard():
    tricks = "Jh Th Qh B"
    for calls in ("h", "Pass Pass Pass h"):
        board = replay_record(
            import_document(build_document(build_deal(calls, tricks, "B"), joker=True)).record
        ).hand.board
        assert (board.maker, board.trump, board.to_act) == (3, "h", 3)


def test_import_accepts_stated_and_omitted_partners_best():
    exchanges = [{"sender": 2, "receiver": 0, "cards": ["Ah"]}]
    stated_game = import_document(
        build_document(
            build_deal(isAlone=True, tricks=LONE_TRICKS, cardExchanges=exchanges), partners_best=True
        )
    )
    omitted_game = import_document(
        build_document(build_deal(isAlone=True, tricks=LONE_TRICKS), partners_best=True)
    )
    assert get_known_hands_at(stated_game, 0)[2] == ("Ah", None, None, None, None)
    assert (
        get_known_hands_at(omitted_game, 0)[0] == (None,) * 5
    )  # any one of the five may have been partner's best
    assert None not in get_known_hands_at(omitted_game, 4)[0]


def test_import_reads_senderless_exchange_as_swap():
    exchanges = [{"receiver": 0, "cards": ["Jh", "Jd", "Ah"]}]
    game = import_document(
        build_document(build_deal(tricks="Jh Th Qh 9h", cardExchanges=exchanges), go_under=True)
    )
    assert game.record.rules.farmers_hand is FarmersHand.THREE_LOW
    assert get_known_hands_at(game, 0)[0] == (None,) * 5
    assert get_known_hands_at(game, 1)[0] == ("Ah", "Jd", "Jh", None, None)


def test_import_accepts_hands_listed_after_pick_up():
    json_data = build_deal(hands=[*HANDS[:3], "Td Qd Qs Kd 9h"], discard="Ac")
    json_data["initialState"]["kitty"] = ["Ac", "Kc", "Qc", "Ks"]
    assert import_document(build_document(json_data)).record.deals[0].unknown == ()


def test_import_reads_player_objects_and_sanitizes_names():
    players = [{"name": "Ann", "id": "7"}, "B\x1b[2Jo", ""]
    record = import_document(build_document(metadata={"players": players})).record
    assert [player.name for player in record.players] == ["Ann", "B [2Jo", "Player 3", "Player 4"]


def test_import_scores_nothing_for_incomplete_or_thrown_in_deals():
    empty_deal = build_deal() | {"phases": []}
    game = import_document(
        build_document(
            empty_deal, build_deal("Pass " * 8, ""), build_deal(), build_deal(tricks="Jh Th"), std=False
        )
    )
    assert replay_record(game.record).score == (1, 0)
    assert [len(imported_deal.actions) for imported_deal in game.record.deals] == [0, 8, 22, 4]
    assert game.warnings == ("Deal 1 (dealNumber 0): The hand stops short, and scores nothing.",)


def test_import_counts_hands_after_target():
    game = import_document(build_document(build_deal(), build_deal(), metadata={"initialScore": [9, 4]}))
    assert (replay_record(game.record).score, game.record.rules.target) == ((11, 4), None)
    assert "after the game is won" in game.warnings[0]


@pytest.mark.parametrize(
    ("ruleset", "expected_limits"),
    [
        ({}, (10, None)),
        ({"winning_score": 0}, (None, None)),
        ({"winning_score": 50}, (None, None)),
        ({"num_deals": 8}, (None, 8)),
        ({"winning_score": 0, "num_deals": 8}, (None, 8)),
        ({"winning_score": 5, "num_deals": 0, "loner_march_score": 4, "fast_break": False}, (5, None)),
    ],
)
def test_import_reads_target_and_deal_limit(ruleset, expected_limits):
    rules = import_document(build_document(build_deal(), **ruleset)).record.rules
    assert (rules.target, rules.deals) == expected_limits


def test_import_warns_about_contradicted_statements():
    game = import_document(
        build_document(build_deal(play={"initialLead": 2}), metadata={"finalScore": [2, 0]})
    )
    assert "Ann leads" in game.warnings[0]
    assert "its hands make [1, 0]" in game.warnings[1]


def test_import_maps_annotations_to_actions():
    json_data = build_deal(
        callAnnotations={"0": ["[!] Bold"]}, play={"playAnnotations": {"5": ["a", "b"], "99": ["c"]}}
    )
    game = import_document(build_document(build_deal(), json_data))
    assert game.notes == {(1, 0): ("[!] Bold",), (1, 7): ("a", "b"), (1, 21): ("c",)}
    assert game.record.deals[1].actions[7].card == "9c"


@pytest.mark.parametrize(
    ("second_deal", "message"),
    [
        (
            build_deal(tricks="Jh Th Jh 9h"),
            r"Cy plays Jh \(the jack of hearts\) in trick 1, but Ann plays it earlier",
        ),
        (
            build_deal(tricks="Jh 9c Qh 9h, Jd Th"),
            "Bo plays Th .* does not follow hearts in trick 1, playing 9c",
        ),
        (build_deal(tricks="Jh 9c", hands=HANDS), "Bo plays 9c .* holds Th .* must follow hearts"),
        (build_deal(tricks="Qh", hands=HANDS), "Ann plays Qh .* dealt to Cy"),
        (build_deal(tricks="9h"), "9h .* the upcard, which goes to the dealer"),
        (build_deal("Pass " * 4 + "s", "9h"), "9h .* nobody picks up"),
        (build_deal(discard="Kd"), "Dee plays Kd .* Dee discards it earlier"),
        (build_deal(hands=["Jh", "Jh"]), "Jh .* is dealt twice"),
        (build_deal(tricks="Jh 7h"), '"7h" is not in this game\'s deck'),
        (build_deal(tricks="Jh B"), '"B" is not in this game\'s deck'),
        (build_deal(tricks="Jh Zq"), '"Zq" is not a card'),
        (build_deal(tricks="Jh Th Qh, Jd"), r"Trick 1 \(Jh Th Qh\) has 3 cards, but 4 people play"),
        (build_deal(tricks=TRICKS + ", Kc"), "The hand is over, yet somebody plays Kc"),
        (build_deal("Pass"), "Jh .* is played before trump is called"),
        (build_deal("Pass " * 4 + "h"), "Ann cannot .* Hearts were turned down"),
        (build_deal("Pass " * 8, ""), "Dee cannot .* stuck"),
        (build_deal("Order Pass"), "calls go on after trump"),
        (build_deal("Pass " * 4 + "x"), "does not say which suit"),
        (build_deal(dealer=4), "seats are 0 to 3"),
        (build_deal(tricks=TRICKS.replace("9d Ad", "9d Xx")), "trick 5 depends on Xx"),
        (build_deal(cardExchanges=[{"sender": 2, "receiver": 0, "cards": ["Ah"]}]), "only a loner gets"),
        ("AbCd_-==", "packed"),
    ],
)
def test_import_error_names_illegal_deal_and_card(second_deal, message):
    with pytest.raises(EgnError, match=f"^Deal 2.*{message}"):
        import_document(build_document(build_deal(), second_deal, build_deal()))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("num_players", 3),
        ("min_rank", 6),
        ("loner_march_score", 5),
        ("loner_euchred_score", 4),
        ("fast_break", True),
        ("four_trick_tokens", True),
        ("a_later_rule", True),
    ],
)
def test_import_rejects_variant_by_name(key, value):
    with pytest.raises(EgnError, match=f"variant .*{key}"):
        import_document(build_document(build_deal(), **{key: value}))


INVALID_FILES = {
    "empty": b"",
    "not valid JSON at line 2": b'{"fileType":\n',
    "no-break space": '{"fileType":\N{NO-BREAK SPACE}1}'.encode(),
    "left double quotation mark": "{“fileType”: 1}".encode(),
    "packed binary": b"\x01\n\x14Euchre Game Notation\x12\x031.4\xff",
    "UTF-8": b'{"title": "Zo\xeb"}',
    "larger than 2 MB": b" " * (MAX_BYTES + 1),
    "more than 20 levels": b"[" * 21 + b"]" * 21,
    "levels deep": b"[" * 100_000,
    "too long": b"9" * 100_000,
    "twice": b'{"a": 1, "A": 2}',
    "fileType": b"[1]",
    "Euchre Match Notation": b'{"fileType": "Euchre Match Notation"}',
    'version "2.0"': json.dumps(build_document() | {"version": "2.0"}).encode(),
    "101 deals": json.dumps(build_document(*[build_deal()] * 101)).encode(),
}


@pytest.mark.parametrize("cause", INVALID_FILES)
def test_import_rejects_invalid_file_with_cause(cause):
    with pytest.raises(EgnError, match=cause):
        read_egn(INVALID_FILES[cause])


def test_import_bounds_solver_attempts(monkeypatch):
    monkeypatch.setattr("engine.egn.matching._MAX_ATTEMPTS", 200)
    assert get_imported_score(build_document(build_deal())) == (1, 0)
    with pytest.raises(EgnError, match="cannot be checked in good time"):
        import_document(build_document(*[build_deal()] * 100))


def _iter_json_entries(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from _iter_json_entries(value[key])


FUZZ_VALUES = [
    None,
    True,
    -1,
    0,
    2,
    10**30,
    1.5,
    "",
    "X",
    "Xx",
    "Jx",
    "R",
    "B",
    "9g",
    "n",
    "x",
    "\ud800",
    [],
    {},
    [[]],
]


@settings(max_examples=300)
@given(st.data())
def test_fuzzed_file_is_imported_or_rejected(data):
    exchanges = [{"receiver": 0, "cards": ["Jh", "Xx", "Xx"]}, {"sender": 2, "receiver": 0, "cards": ["Ah"]}]
    complex_deal = build_deal(
        isAlone=True, tricks="Jh Th 9h", cardExchanges=exchanges, callAnnotations={"0": ["a"]}
    )
    json_data = build_document(
        build_deal(hands=HANDS), complex_deal, partners_best=True, farmers=True, joker=True, defend_alone=True
    )
    for parent, key in data.draw(
        st.lists(st.sampled_from(list(_iter_json_entries(json_data))), min_size=1, max_size=3)
    ):
        parent[key] = data.draw(st.sampled_from(FUZZ_VALUES))
    with suppress(EgnError):
        record = import_document(json_data).record
        assert len(list(iter_record_steps(record))) >= len(record.deals)
        write_egn(record).encode()
