"""Which device may hold each human's cards, and who saw each card."""

from collections import defaultdict

from engine.board import Phase
from engine.cards import Card
from engine.view import View


def collect_cards(value):
    if isinstance(value, Card):
        return {value}
    field_names = getattr(type(value), "__dataclass_fields__", ())
    parts = value if isinstance(value, tuple) else [getattr(value, field_name) for field_name in field_names]
    return set().union(*(collect_cards(part) for part in parts if not isinstance(part, int | None)))


def compute_visible_cards(hand, seat):
    """Derive them from the true hand, without the engine's view. A spectator's `seat` is None."""
    board = hand.board
    visible_cards = {board.upcard, *(play.card for play in board.plays)}
    if seat is None:
        return visible_cards
    if not (board.phase is Phase.NAME_BLIND and seat == board.dealer):
        visible_cards |= set(hand.cards_by_seat[seat])
    for actor, move in hand.hidden_moves:
        if actor == seat or (str(move).startswith("give") and actor % 2 == seat % 2):
            visible_cards |= collect_cards(move)
    return visible_cards


class Custody:
    """A copy of the room must honour every device change that could have reached it.

    A program's knowledge maps each human to their latest change that it could know of, as an index and a
    device. Knowledge travels with messages and with saved state, and each value is immutable.
    """

    def __init__(self):
        self.knowledge = {}  # by program
        self._devices = defaultdict(list)  # by human, in the order of use; None for no device
        self._seat_viewers = defaultdict(dict)  # by deck, then by seat

    def record_move(self, human, device):
        self._devices[human].append(device)

    def has_moved(self, human):
        return len(self._devices[human]) > 1

    def record_shared_screen(self, program):
        """The user of `program` has made its window a shared screen, so no device holds their cards."""
        devices = self._devices[program.user]
        self.merge_knowledge(program, {program.user: (len(devices), None)})
        devices.append(None)

    def merge_knowledge(self, program, other):
        own = self.knowledge[program]
        newer = {human: entry for human, entry in other.items() if entry[0] > own.get(human, (-1,))[0]}
        if newer:
            self.knowledge[program] = own | newer

    def check_recipient(self, program, human, device):
        """`program` has sent `device` an update as `human`."""
        known_index, known_device = self.knowledge[program].get(human, (-1, None))
        if device is known_device:
            return
        indices = [index for index, used in enumerate(self._devices[human]) if used is device]
        assert indices and indices[-1] > known_index, (
            f"{program.pc} sent {human}'s cards to a revoked device: {device}, expected {known_device}"
        )
        self.merge_knowledge(program, {human: (indices[-1], device)})

    def check_cards(self, human, update, deck, hand):
        """`human` is None for a shared screen. `hand` is the true hand, dealt from `deck`."""
        seat = update.seat
        view = update.view
        assert view.board == hand.board, "Update.view.board differs from the saved hand"
        assert isinstance(view, View) == (seat is not None), "Update.view does not match Update.seat"
        if seat is not None:
            viewers = self._seat_viewers[deck]
            assert human, "a shared screen was sent a seat's cards"
            assert viewers.setdefault(seat, human) is human, f"{human} saw the cards of {viewers[seat]}"
            assert list(viewers.values()).count(human) == 1, f"{human} saw the cards of two seats"
        view_fields = tuple(getattr(view, name) for name in view.__dataclass_fields__ if name != "board")
        leaked = collect_cards((view_fields, update.events, update.take_back)) - compute_visible_cards(
            hand, seat
        )
        assert not leaked, f"cards leaked to seat {seat}: {sorted(leaked)}"
