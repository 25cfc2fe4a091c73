"""Write a record as a game file that fits version 1.4 of the format."""

import json
from collections.abc import Iterable
from datetime import datetime
from itertools import groupby
from typing import Any

from engine.actions import Call, DefendAlone, Discard, Give, NameTrump, Pass, Play, Swap
from engine.board import SEATS, Phase, get_partner_seat
from engine.cards import Card
from engine.egn.document import FILE_TYPE
from engine.egn.known import PartiallyKnownDeal, get_known_cards, get_known_upcard
from engine.egn.metadata import write_metadata
from engine.egn.notation import UNKNOWN, write_card
from engine.egn.parsed_deal import BIDDING, PLAY
from engine.egn.reader import MAX_COMMENT_LENGTH, MAX_TITLE_LENGTH, Notes
from engine.egn.source_metadata import SourceMetadata
from engine.hand import UPCARD_INDEX, list_receiving_seats
from engine.record import Deal, Record, RecordStep, iter_record_steps, replay_record

_MAX_COMMENTS = 50
# The format annotates only calls and played cards. Other comments attach to the call, with a suffix.
_COMMENT_SUFFIXES = {
    Phase.NAME_BLIND: " (On naming trump unseen.)",
    Phase.DEALER_DISCARD: " (On the dealer's discard.)",
    Phase.DEFEND: " (On defending alone.)",
    Phase.GIVE: " (On partner's best.)",
    Phase.LONER_DISCARD: " (On the loner's discard.)",
}


def _format_cards(cards: Iterable[Card | None]) -> list[str]:
    return [write_card(card) if card else UNKNOWN for card in cards]


class _DealWriter:
    def __init__(self, deal: Deal) -> None:
        self._deal = deal
        self._calls: list[str] = []
        self._tricks: list[list[str]] = []
        self._bidding: dict[str, Any] = {"type": BIDDING, "calls": self._calls, "isAlone": False}
        self._play: dict[str, Any] = {"type": PLAY, "tricks": self._tricks}
        self._upcard = _format_cards([get_known_upcard(deal)])[0]
        self._partial_texts: dict[int, str] = {}
        if isinstance(deal, PartiallyKnownDeal):
            self._partial_texts = dict(deal.action_texts)
            if self._upcard == UNKNOWN:
                self._upcard = deal.upcard_text or UNKNOWN

    def _add_exchange(self, receiver: int, cards: list[str], **sender: int) -> None:
        self._bidding.setdefault("cardExchanges", []).append({**sender, "receiver": receiver, "cards": cards})

    def add_step(self, step: RecordStep, comments: tuple[str, ...]) -> None:
        seat = step.seat
        action = step.action
        hand = step.before.hand
        assert seat is not None and action is not None and hand is not None
        phase = hand.board.phase
        cards = _format_cards(get_known_cards(self._deal, action))
        if cards == [UNKNOWN]:
            cards = [self._partial_texts.get(step.action_count - 1, UNKNOWN)]
        match action:
            case Play():
                if not hand.board.trick:
                    self._tricks.append([])
                self._tricks[-1] += cards
            case Pass() if phase is not Phase.DEFEND:
                self._calls.append("Pass")
            case NameTrump(suit):  # other readers find the maker by counting calls
                self._calls += ["Pass", "Pass", "Pass", suit]
            case Call(suit, alone):
                self._bidding["isAlone"] = alone
                if phase is not Phase.CHOOSE_ALONE:
                    self._calls.append("Order" if phase is Phase.ROUND_ONE else suit)
                if phase is Phase.ROUND_ONE and self._upcard == UNKNOWN:
                    self._upcard = "X" + suit
            case DefendAlone():
                self._bidding["aloneDefender"] = seat
            case Swap():
                drawn = [None if card in self._deal.unknown else card for card in hand.kitty[:3]]
                self._add_exchange(seat, _format_cards(drawn))
                self._add_exchange(seat, cards, sender=seat)
            case Give():
                self._add_exchange(get_partner_seat(seat), cards, sender=seat)
            case Discard() if phase is Phase.LONER_DISCARD:
                self._add_exchange(seat, cards, sender=seat)
            case Discard() if cards != [UNKNOWN]:
                self._bidding["discard"] = cards[0]
        if isinstance(action, Play):
            _add_annotations(self._play, "playAnnotations", len(hand.board.plays), comments, "")
        elif isinstance(action, Swap):
            _add_annotations(self._bidding, "callAnnotations", len(self._calls), comments, " (On the swap.)")
        else:
            suffix = _COMMENT_SUFFIXES.get(phase, "")
            _add_annotations(self._bidding, "callAnnotations", len(self._calls) - 1, comments, suffix)

    def build_json(self, number: int) -> dict[str, Any]:
        deal = self._deal
        dealt = list(zip(list_receiving_seats(deal.dealer), deal.deck[:UPCARD_INDEX], strict=True))
        hands = [
            _format_cards(card for receiver, card in dealt if receiver == seat and card not in deal.unknown)
            for seat in SEATS
        ]
        phases = [self._bidding, self._play] if self._tricks else [self._bidding]
        return {
            "dealNumber": number,
            "initialState": {"dealer": deal.dealer, "upCard": self._upcard, "playerCards": hands},
            "phases": [{"phaseNumber": index, **phase} for index, phase in enumerate(phases)],
        }


def _add_annotations(
    phase: dict[str, Any], key: str, index: int, comments: tuple[str, ...], suffix: str
) -> None:
    if comments:
        texts = phase.setdefault(key, {}).setdefault(str(index), [])
        texts += [comment[: MAX_COMMENT_LENGTH - len(suffix)] + suffix for comment in comments]
        del texts[_MAX_COMMENTS:]


def write_egn(
    record: Record,
    notes: Notes | None = None,
    title: str = "",
    played_at: datetime | None = None,
    source_metadata: SourceMetadata | None = None,
) -> str:
    """Serialize `record` with its hidden cards. Apply `filter_scored_deals` to a game in progress first."""
    deals = []
    for index, steps in groupby(iter_record_steps(record), key=lambda step: step.deal_index):
        writer = _DealWriter(record.deals[index])
        for step in list(steps)[1:]:
            writer.add_step(step, (notes or {}).get((index, step.action_count - 1), ()))
        deals.append(writer.build_json(index))
    metadata = {
        "title": title[:MAX_TITLE_LENGTH],
        **write_metadata(record, source_metadata or SourceMetadata()),
    }
    if played_at:
        metadata["date"] = played_at.strftime("%Y-%m-%dT%H:%M")
    if (game := replay_record(record)).winner is not None:
        metadata["finalScore"] = list(game.score)
    document = {"fileType": FILE_TYPE, "version": "1.4", "metadata": metadata, "deals": deals}
    return json.dumps(document, indent=2, ensure_ascii=False) + "\n"
