"""Who played each hand of a game, and to whom the game is credited."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from engine.record import Participation, Record, filter_scored_deals


def find_hand_player(authors: Sequence[str | None]) -> str | None:
    """Return the person who made at least half of one seat's moves. None in `authors` is a bot's move."""
    counts = Counter(author for author in authors if author)
    return next((person_id for person_id, count in counts.items() if 2 * count >= len(authors)), None)


def add_hand(participations: Sequence[Participation], hand: Participation) -> tuple[Participation, ...]:
    """Return `participations` with `hand` merged into the entry of the same person and seat."""
    merged = {(entry.person_id, entry.seat): entry for entry in participations}
    earlier = merged.get((hand.person_id, hand.seat))
    earlier_indices = earlier.hand_indices if earlier else ()
    merged[hand.person_id, hand.seat] = replace(hand, hand_indices=earlier_indices + hand.hand_indices)
    return tuple(merged.values())


def find_credited(participations: Sequence[Participation], hand_count: int) -> dict[int, Participation]:
    """Return, by seat, the earliest person who played at least half of the game's `hand_count` hands.

    A person is credited with at most one seat.
    """
    credited: dict[int, Participation] = {}
    for entry in participations:
        is_taken = entry.seat in credited or any(
            other.person_id == entry.person_id for other in credited.values()
        )
        if not is_taken and 2 * len(entry.hand_indices) >= hand_count:
            credited[entry.seat] = entry
    return credited


def list_hand_indices(record: Record, seat: int, person_id: str | None = None) -> Sequence[int]:
    """Return the indices of the scored hands that `person_id` played in `seat`.

    None means the last person to play there, or every hand if `record` names nobody in that seat.
    """
    entries = [entry for entry in record.participations if entry.seat == seat]
    if person_id is not None:
        return next((entry.hand_indices for entry in entries if entry.person_id == person_id), ())
    return max(
        (entry.hand_indices for entry in entries),
        key=lambda indices: indices[-1:],
        default=range(len(record.deals)),
    )


def assign_scored_hands(record: Record, person_id: str, name: str, seat: int) -> Record:
    """Return `record` with one person as the player of every scored hand in `seat`, and nobody else."""
    hand_indices = tuple(range(len(filter_scored_deals(record).deals)))
    participations = (Participation(person_id, name, seat, hand_indices),) if hand_indices else ()
    return replace(record, participations=participations)
