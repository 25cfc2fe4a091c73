"""One game at a table: the engine's state, its record, and who played each hand."""

from collections.abc import Sequence
from dataclasses import replace

from engine.actions import Action
from engine.attribution import add_hand, find_hand_player
from engine.cards import Card
from engine.events import Event
from engine.game import Game, apply_action, deal_next_hand
from engine.record import (
    MoveMark,
    Participation,
    Player,
    Record,
    filter_scored_deals,
    iter_record_steps,
    replay_record,
)
from net.protocol.people import Member
from net.protocol.room import Occupant
from net.server.state import MoveAuthor


class RecordedGame:
    def __init__(self, record: Record, move_authors: tuple[MoveAuthor, ...] = ()) -> None:
        self.move_authors = move_authors
        self._load_record(record)

    def _load_record(self, record: Record) -> None:
        self.record = record
        self.game = replay_record(record)
        self.scored_record = filter_scored_deals(record)  # the part that may leave the host
        self.moved_seats: set[int] = set()
        self._last_choices: dict[int, int] = {}  # by seat: the index of its last unforced move in this hand
        for step in iter_record_steps(replace(record, deals=record.deals[-1:], starting_score=(0, 0))):
            if step.seat is not None:
                self._track_move(step.before, step.seat, step.action_count - 1)

    def _track_move(self, before: Game, seat: int, index: int) -> None:
        assert before.hand
        self.moved_seats.add(seat)
        if (
            len(before.hand.legal_actions) > 1
            and (index, MoveMark.AUTOMATIC) not in self.record.deals[-1].marks
        ):
            self._last_choices[seat] = index

    @property
    def move_count(self) -> int:
        """The number of moves in the hand in play."""
        return 0 if self.game.to_act is None else len(self.record.deals[-1].actions)

    def deal_hand(self, dealer: int, deck: tuple[Card, ...]) -> tuple[Event, ...]:
        self.game, events = deal_next_hand(replace(self.game, next_dealer=dealer), deck)
        self.record = self.record.with_deal(dealer, deck)
        self.move_authors = ()
        self._last_choices = {}
        return events

    def apply_move(
        self,
        seat: int,
        action: Action,
        mark: MoveMark | None,
        author: Member | None,
        occupants: Sequence[Occupant],
        is_automatic: bool,
    ) -> tuple[Event, ...]:
        """Apply `action` for `author`, or for a bot if that is None.

        Raises IllegalActionError and changes nothing if `action` is illegal.
        """
        before = self.game
        index = self.move_count
        self.game, events = apply_action(before, seat, action)
        if mark:
            self.record = self.record.with_mark(mark)
        self.record = self.record.with_action(action)
        self._track_move(before, seat, index)
        if not is_automatic:
            entry = MoveAuthor(index, seat, author.id, author.name) if author else MoveAuthor(index, seat)
            self.move_authors += (entry,)
        if self.game.hands_scored > len(self.scored_record.deals):
            self._record_scored_hand(occupants)
        return events

    def _record_scored_hand(self, occupants: Sequence[Occupant]) -> None:
        hand_index = len(self.scored_record.deals)
        participations = self.record.participations
        for seat, occupant in enumerate(occupants):
            authors = [author for author in self.move_authors if author.seat == seat]
            names = {author.person_id: author.name for author in authors}
            person_id = find_hand_player([author.person_id for author in authors])
            if not authors and occupant.member and occupant.member.is_waited_for:  # they sat the hand out
                person_id = occupant.member.id
            if person_id:
                name = names.get(person_id, occupant.name)
                participations = add_hand(participations, Participation(person_id, name, seat, (hand_index,)))
        self.record = replace(self.record, participations=participations)
        self.scored_record = replace(self.record, deals=(*self.scored_record.deals, self.record.deals[-1]))

    def set_players(self, players: Sequence[Player]) -> None:
        first, second, third, fourth = players
        self._set_metadata(replace(self.record, players=(first, second, third, fourth)))

    def record_hint(self, seat: int) -> None:
        self._set_metadata(replace(self.record, hinted=True))
        if self.game.to_act == seat:
            self.record = self.record.with_mark(MoveMark.HINTED)

    def _set_metadata(self, record: Record) -> None:
        """Adopt `record`, which must have the same deals."""
        if record != self.record:
            self.record = record
            self.scored_record = replace(record, deals=self.scored_record.deals)

    def find_last_choice(self, seat: int) -> int | None:
        """Return the index of the last unforced move of `seat` in the hand in play."""
        return None if self.game.to_act is None else self._last_choices.get(seat)

    def rewind_hand(self, move_count: int) -> None:
        """Undo all but the first `move_count` moves of the hand in play."""
        earlier = self.record.truncate_to(len(self.record.deals) - 1, move_count)
        self.move_authors = tuple(author for author in self.move_authors if author.action_index < move_count)
        self._load_record(replace(earlier.with_mark(MoveMark.UNDONE), undone=True))
