"""Builders for small game files, and the path of the optional external samples."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from engine.egn import read_egn, write_egn
from engine.rules import FarmersHand
from tests.engine.support import sample_rules
from tools.drivers.games import play_game

SAMPLES_DIRECTORY = Path(__file__).parents[4] / "shared" / "egn"
requires_samples = pytest.mark.skipif(not SAMPLES_DIRECTORY.is_dir(), reason="../shared/egn is absent")

# Dee deals and turns the 9h. Ann orders it up and takes four tricks with Cy.
TRICKS = "Jh Th Qh 9h, Jd 9c Kh Td, Ah Tc 9s Qd, As Ts Js Qs, 9d Ad Jc Kd"
HANDS = ["Jh Jd Ah As 9d", "Th 9c Tc Ts Ad", "Qh Kh 9s Js Jc", "Td Qd Qs Kd Ac"]
_HIDDEN_MOVE_RULES = {"farmers_hand": FarmersHand.THREE_LOW, "partners_best": True, "defend_alone": True}


def build_deal(calls="Order", tricks=TRICKS, upcard="9h", dealer=3, hands=(), play=(), **bidding):
    return {
        "dealNumber": 0,
        "initialState": {"dealer": dealer, "upCard": upcard, "playerCards": [hand.split() for hand in hands]},
        "phases": [
            {"phaseNumber": 0, "type": "EUCHRE_BIDDING", "calls": calls.split(), **bidding},
            {"type": "TRICK_PLAY", "tricks": [trick.split() for trick in tricks.split(",")], **dict(play)},
        ],
    }


def build_euchred_loner_deal(**bidding):
    """Return a deal in which Bo goes alone with one low trump and is euchred."""
    return build_deal(
        "Pass Order", "Jh Th Qh, Jd 9c Kh, Ah Tc 9s, As Ts Js, 9d Ad Jc", isAlone=True, **bidding
    )


def build_document(*deals, metadata=(), **ruleset):
    players = ["Ann", "Bo", "Cy", "Dee"]
    return {
        "fileType": "Euchre Game Notation",
        "version": "1.4",
        "metadata": {"players": players, "initialScore": [0, 0], "ruleset": ruleset, **dict(metadata)},
        "deals": list(deals),
    }


def import_document(document):
    return read_egn(json.dumps(document).encode())


def _omit_random_cards(document, rng):
    """Remove cards from `document` in place, as real files omit them."""
    for deal in document["deals"]:
        state = deal["initialState"]
        bidding = deal["phases"][0]
        retain_probability = rng.choice([0, 0.5, 1])
        state["playerCards"] = [
            [card_text for card_text in hand if rng.random() < retain_probability]
            for hand in state["playerCards"]
        ]
        if rng.random() < 0.7:
            bidding.pop("discard", None)
        for exchange in bidding.get("cardExchanges", []):
            exchange["cards"] = [card if rng.random() < 0.5 else "Xx" for card in exchange["cards"]]
    for play in document["deals"][-1]["phases"][1:]:
        del play["tricks"][rng.randint(1, 5) :]


def create_partial_import(seed):
    """Return a random game's record, and its import from a file with some cards omitted."""
    rng = Random(seed)
    rules = replace(sample_rules(rng), **_HIDDEN_MOVE_RULES if seed % 2 else {})
    record, _ = play_game(seed, rules, max_deals=3)
    document = json.loads(write_egn(record))
    _omit_random_cards(document, rng)
    return record, import_document(document).record
