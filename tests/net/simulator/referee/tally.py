"""Who played each hand, and the totals that follow from it."""

from collections import Counter, defaultdict
from typing import NamedTuple

from engine.board import SEATS


class Totals(NamedTuple):
    games: int = 0
    wins: int = 0
    points: int = 0
    loners: int = 0
    euchres: int = 0


def add_totals(first, second):
    return Totals(*map(sum, zip(first, second, strict=True)))


class _ScoredHand(NamedTuple):
    humans: list  # by seat; None for a bot's hand
    board: object


class _Ending(NamedTuple):
    evening_id: str
    game_id: str
    connected: set
    totals: dict  # by human


class GameTally:
    def __init__(self):
        self.endings = {}  # by result id, in chronological order
        self._authors = defaultdict(list)  # by deck: an (action index, seat, human or None) for each choice
        self._hands = {}  # by deck

    @property
    def game_count(self):
        return len({ending.game_id for ending in self.endings.values()})

    def is_scored(self, deck):
        return deck in self._hands

    def has_played(self, human, deck):
        return human is not None and human in self._hands[deck].humans

    def record_choice(self, deck, action_index, seat, human):
        """Record a move that was not automatic. `human` is None if a bot made it."""
        self._authors[deck].append((action_index, seat, human))

    def discard_choices(self, deck, action_count):
        self._authors[deck] = [entry for entry in self._authors[deck] if entry[0] < action_count]

    def record_hand(self, deck, board, attending):
        """`attending` holds, by seat, the human who sits there with no stand-in."""
        humans = []
        for seat in SEATS:
            authors = [human for _, author_seat, human in self._authors[deck] if author_seat == seat]
            majority = [human for human in authors if human and authors.count(human) >= len(authors) / 2]
            humans.append(next(iter(majority), None) if authors else attending[seat])
        self._hands[deck] = _ScoredHand(humans, board)

    def record_ending(self, result_id, evening_id, game_id, decks, connected):
        hands = [self._hands[deck] for deck in decks if deck in self._hands]
        score = [sum(hand.board.result.points_by_side[side] for hand in hands) for side in (0, 1)]
        totals = defaultdict(Totals)
        hand_counts = Counter()  # in order of first hands
        for humans, board in hands:
            maker_tricks = board.tricks_by_side[board.maker % 2]
            for seat, human in enumerate(humans):
                if human:
                    hand_counts[human, seat] += 1
                    is_loner = board.alone and seat == board.maker and maker_tricks == 5
                    is_euchre = maker_tricks < 3 and seat % 2 != board.maker % 2
                    totals[human] = add_totals(totals[human], Totals(loners=is_loner, euchres=is_euchre))
        free_seats = set(SEATS)
        for (human, seat), hand_count in hand_counts.items():
            if hand_count >= len(hands) / 2 and seat in free_seats and not totals[human].games:
                free_seats.remove(seat)
                points = score[seat % 2]
                totals[human] = add_totals(totals[human], Totals(1, points == max(score), points))
        self.endings[result_id] = _Ending(evening_id, game_id, connected, dict(totals))

    def compute_totals(self, result_ids):
        """Return each human's nonzero totals over `result_ids`. A game that finished twice counts once."""
        endings_by_game = defaultdict(list)
        for result_id, ending in self.endings.items():
            if result_id in result_ids:
                for human in ending.totals:
                    endings_by_game[human, ending.game_id].append(ending)
        totals = defaultdict(Totals)
        for (human, _), endings in endings_by_game.items():
            endings = [ending for ending in endings if ending.totals[human].games] or endings
            endings = [ending for ending in endings if human in ending.connected] or endings
            totals[human] = add_totals(totals[human], endings[0].totals[human])
        return {human: line for human, line in totals.items() if any(line)}
