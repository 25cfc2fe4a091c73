import json
from dataclasses import replace
from datetime import datetime
from random import Random

import pytest
from jsonschema import Draft7Validator

from engine.actions import Discard, Play
from engine.egn import read_egn, write_egn
from engine.egn.known import get_known_cards, get_known_hands, get_known_kitty
from engine.hand import UPCARD_INDEX
from engine.record import Player, iter_record_steps, replay_record
from engine.rules import Rules
from tests.engine.egn import files
from tests.engine.egn.files import (
    SAMPLES_DIRECTORY,
    build_document,
    create_partial_import,
    import_document,
    requires_samples,
)
from tests.engine.support import sample_rules
from tools.drivers.games import play_game


def create_random_record(seed, max_deals=5):
    rng = Random(seed)
    record, _ = play_game(seed, sample_rules(rng), max_deals=max_deals)
    players = (Player("Zoë <b>"), Player("Mabel", "hard"), Player("Otto", "easy"), Player("Al & Co"))
    return replace(record, players=players, hinted=seed % 2 == 0, undone=seed % 3 == 0)


def with_kitty_sorted(record):
    """Sort each kitty, since the format does not store the order of undrawn cards."""
    kitty_start = UPCARD_INDEX + 1
    deals = [
        replace(deal, deck=(*deal.deck[:kitty_start], *sorted(deal.deck[kitty_start:])))
        for deal in record.deals
    ]
    return replace(record, deals=tuple(deals))


def create_note_per_action(record):
    return {
        (deal_index, action_index): (f"[?] {deal_index} {action_index}",)
        for deal_index, deal in enumerate(record.deals)
        for action_index in range(len(deal.actions))
    }


@pytest.mark.parametrize("seed", range(60))
def test_round_trip_preserves_game_under_random_rules(seed):
    record = create_random_record(seed)
    reimported = read_egn(write_egn(record, title="Friday").encode())
    assert with_kitty_sorted(reimported.record) == with_kitty_sorted(record)
    assert (reimported.title, reimported.warnings) == ("Friday", ())


def test_round_trip_preserves_open_ended_game_and_starting_score():
    record = replace(play_game(1, Rules(target=None), max_deals=12)[0], starting_score=(3, 8))
    assert with_kitty_sorted(read_egn(write_egn(record).encode()).record) == with_kitty_sorted(record)


@requires_samples
def test_export_validates_against_schema():
    validator = Draft7Validator(json.loads((SAMPLES_DIRECTORY / "schema.json").read_text(encoding="utf-8")))
    for seed in range(25):
        record = replace(create_random_record(seed), players=(Player("n" * 99),) * 4)
        notes = create_note_per_action(record) | {(0, 1): ("long " * 300,) * 60}
        validator.validate(json.loads(write_egn(record, notes, "t" * 200, datetime(2027, 1, 2, 3, 4))))


def test_round_trip_preserves_notes_and_moves_discard_note_to_call():
    record, _ = play_game(3, max_deals=6)
    notes = create_note_per_action(record)
    reimported = read_egn(write_egn(record, notes).encode()).notes
    for (deal_index, action_index), comments in notes.items():
        if isinstance(record.deals[deal_index].actions[action_index], Discard):
            assert reimported[deal_index, action_index - 1][1] == f"{comments[0]} (On the dealer's discard.)"
        else:
            assert reimported[deal_index, action_index][0] == comments[0]


@pytest.mark.parametrize("seed", range(50))
def test_known_cards_match_original_record(seed):
    record, imported = create_partial_import(seed)
    for original_step, step in zip(iter_record_steps(record), iter_record_steps(imported), strict=False):
        deal = imported.deals[step.deal_index]
        original_hand = original_step.after.hand
        hand = step.after.hand
        assert (hand.board, step.after.score) == (original_hand.board, original_step.after.score)
        known_piles = [
            *get_known_hands(deal, hand),
            get_known_kitty(deal, hand),
            get_known_cards(deal, step.action),
        ]
        moved_cards = get_known_cards(record.deals[original_step.deal_index], original_step.action)
        for cards, original_cards in zip(
            known_piles, [*original_hand.cards_by_seat, original_hand.kitty, moved_cards], strict=True
        ):
            assert len(cards) == len(original_cards)
            assert set(cards) - {None} <= set(original_cards)
        assert not isinstance(step.action, Play) or None not in known_piles[-1]
    assert replay_record(read_egn(write_egn(imported).encode()).record).score == replay_record(imported).score


@pytest.mark.parametrize(
    ("tricks", "upcard"),
    [
        ("Jh Th Qh 9h, Jd 9c Kh Td, Ah Tc 9s Qd, As Xs Js Qs, 9d Ad Jc Kd", "9h"),
        ("Jh Xh Qh 9h, Jd 9c Kh Td, Qs 9x", "9h"),
        ("Ah 9x Qh Kh", "Xh"),
    ],
)
def test_round_trip_preserves_partially_known_card(tricks, upcard):
    record = import_document(build_document(files.build_deal(tricks=tricks, upcard=upcard))).record
    text = write_egn(record)
    reimported = read_egn(text.encode()).record
    exported_tricks = json.loads(text)["deals"][0]["phases"][1]["tricks"]
    assert ", ".join(map(" ".join, exported_tricks)) == tricks
    assert write_egn(reimported) == text
    assert (
        replay_record(reimported).hand.board.tricks_by_seat == replay_record(record).hand.board.tricks_by_seat
    )
