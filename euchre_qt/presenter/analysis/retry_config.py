"""The session that "Play it from here" starts."""

from dataclasses import replace

from engine.board import SEATS
from engine.bots import Level
from engine.record import Deal, Record
from euchre_qt.session.config import PracticeConfig


def create_retry_config(record: Record, deal_index: int, actions_done: int, seat: int) -> PracticeConfig:
    """Return the session's config. Each bot keeps its level, and Hard replaces each other person."""
    partial_record = record.truncate_to(deal_index, actions_done)
    *earlier, last = partial_record.deals
    partial_record = replace(partial_record, deals=(*earlier, Deal(last.dealer, last.deck, last.actions)))
    bots = [record.players[(seat + offset) % len(SEATS)].bot for offset in (1, 2, 3)]
    left, partner, right = (Level(bot) if bot in tuple(Level) else Level.HARD for bot in bots)
    return PracticeConfig(
        partial_record, seat, (left, partner, right), original_deal=record.deals[deal_index]
    )
