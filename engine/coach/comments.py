"""Format verdicts as game file comments, and parse the marks that prefix them."""

from collections.abc import Iterable
from enum import StrEnum

from engine.coach.formatting import format_loss_with_unit, format_move_phrase
from engine.coach.review import Verdict
from engine.egn import Notes

_WIN_PROBABILITY_PER_POINT = 0.1  # approximate, for a game to ten


class AnnotationMark(StrEnum):
    """An optional prefix of a comment, written in square brackets."""

    BLUNDER = "??"
    MISTAKE = "?"
    DOUBTFUL = "?!"
    INTERESTING = "!?"
    GOOD = "!"
    BRILLIANT = "!!"

    @property
    def label(self) -> str:
        return self.name.capitalize()

    @property
    def is_bad(self) -> bool:
        return self.startswith("?")


# In win probability.
_MIN_LOSS_BY_MARK = {AnnotationMark.BLUNDER: 0.06, AnnotationMark.MISTAKE: 0.02, AnnotationMark.DOUBTFUL: 0}


def classify_loss(loss: float, in_points: bool) -> AnnotationMark:
    probability_loss = loss * _WIN_PROBABILITY_PER_POINT if in_points else loss
    return next(mark for mark, min_loss in _MIN_LOSS_BY_MARK.items() if probability_loss >= min_loss)


def split_mark(comment: str) -> tuple[AnnotationMark | None, str]:
    """Return the mark of `comment`, or None, and the remaining text."""
    text = comment.strip()
    mark = next((mark for mark in AnnotationMark if text.startswith(f"[{mark}]")), None)
    return (mark, text.removeprefix(f"[{mark}]").strip()) if mark else (None, text)


def format_better_move(verdict: Verdict) -> str:
    return f"Better: {format_move_phrase(verdict.advice.best_action, verdict.decision.view.board)}"


def _format_comment(verdict: Verdict) -> str:
    loss = verdict.loss
    advice = verdict.advice
    mark = classify_loss(loss, advice.in_points)
    return (
        f"[{mark}] Costs {format_loss_with_unit(loss, advice.in_points)}. {format_better_move(verdict)}. "
        f"{advice.explanation}"
    )


def build_annotations(verdicts: Iterable[Verdict]) -> Notes:
    """Return a game file comment for each of `verdicts` that has a loss."""
    return {
        verdict.decision.record_index: (_format_comment(verdict),) for verdict in verdicts if verdict.loss
    }
