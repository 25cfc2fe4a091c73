"""Read a game file into a record that the engine can replay."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from engine.actions import Play
from engine.egn.contradiction import explain_first_contradiction
from engine.egn.document import MAX_DEALS, EgnError, JsonObject, load_document, quote_value, require_type
from engine.egn.matching import Solver
from engine.egn.metadata import read_metadata, read_score
from engine.egn.parsed_deal import parse_deal
from engine.egn.placement import Placement
from engine.egn.source_metadata import SourceMetadata, read_source_metadata
from engine.egn.steps import StepFinder
from engine.errors import IllegalActionError
from engine.record import Deal, Record, replay_record
from engine.text import sanitize_multiline, sanitize_text

MAX_TITLE_LENGTH = 128
MAX_COMMENT_LENGTH = 1024
# Comments, by the index of the deal in the record and of the action in that deal.
Notes = Mapping[tuple[int, int], tuple[str, ...]]


@dataclass(frozen=True)
class ImportedGame:
    record: Record
    title: str = ""
    notes: Notes = field(default_factory=dict)
    warnings: tuple[str, ...] = ()  # displayed to the user who opens the file
    source_metadata: SourceMetadata = field(default_factory=SourceMetadata)


class _DealReader:
    def __init__(self, record: Record) -> None:
        self._rules = record.rules
        self._names = [player.name for player in record.players]
        self._solver = Solver()
        self.deals: list[Deal] = []
        self.notes: dict[tuple[int, int], tuple[str, ...]] = {}
        self.warnings: list[str] = []

    def read_deal(self, deal: object, is_last: bool) -> None:
        deal_label = f"Deal {len(self.deals) + 1}"
        try:
            if isinstance(deal, str):
                raise EgnError("It is in the packed (condensed) form, which is not read. Unpack it first.")
            fields = require_type(deal, JsonObject, "deals")
            if "dealnumber" in fields:
                deal_label += f" (dealNumber {quote_value(fields['dealnumber'])})"
            self.warnings += [f"{deal_label}: {warning}" for warning in self._add_deal(fields, is_last)]
        except EgnError as error:
            raise EgnError(f"{deal_label}: {error}") from None

    def _add_deal(self, fields: JsonObject, is_last: bool) -> list[str]:
        parsed_deal = parse_deal(fields, self._rules)
        step_finder = StepFinder(parsed_deal, self._names)
        placement = Placement(parsed_deal, step_finder.steps, self._solver)
        if not placement.is_feasible:
            raise EgnError(
                explain_first_contradiction(parsed_deal, step_finder.steps, self._names, self._solver)
            )
        warnings = []
        if parsed_deal.has_relative_suits:
            warnings.append("The file names suits only by role, so spades stand for trump.")
        first_lead = next((step for step in step_finder.steps if isinstance(step.action, Play)), None)
        if first_lead and parsed_deal.first_lead not in (-1, first_lead.seat, *first_lead.before.sitting_out):
            warnings.append(
                f'"initialLead" is passed over: by the rules, {self._names[first_lead.seat]} leads.'
            )
        if step_finder.stop_reason and not is_last:
            raise EgnError(f"{step_finder.stop_reason}, so the score cannot be worked out.")
        if step_finder.stop_reason:
            warnings.append(f"{step_finder.stop_reason}, so the hand stops before it.")
        elif not is_last and not (step_finder.steps and step_finder.steps[-1].after.is_over):
            warnings.append("The hand stops short, and scores nothing.")
        for index, step in enumerate(step_finder.steps):
            if step.comments:
                comments = tuple(sanitize_multiline(text[:MAX_COMMENT_LENGTH]) for text in step.comments)
                self.notes[len(self.deals), index] = comments
        self.deals.append(placement.build_deal())
        return warnings


def read_egn(data: bytes) -> ImportedGame:
    """Parse `data`. Raise EgnError naming the cause and, for an illegal game, the deal and the card."""
    document = load_document(data)
    metadata = document.read_field("metadata", JsonObject)
    deals = document.read_field("deals", list)
    if len(deals) > MAX_DEALS:
        raise EgnError(f"The file has {len(deals)} deals, and the format allows {MAX_DEALS}.")
    record = read_metadata(metadata)
    reader = _DealReader(record)
    for number, deal in enumerate(deals, 1):
        reader.read_deal(deal, is_last=number == len(deals))
    record = replace(record, deals=tuple(reader.deals))
    warnings = reader.warnings
    try:
        score = replay_record(record).score
    except IllegalActionError:  # each deal is legal, so one comes after the game was won
        record = replace(record, rules=replace(record.rules, target=None, deals=None))
        score = replay_record(record).score
        warnings.append("Play goes on after the game is won, so every hand is counted, with no target.")
    if metadata.get("finalscore") and (stated_score := read_score(metadata, "finalScore")) != score:
        warnings.append(
            f"The file gives {list(stated_score)} as the final score, but its hands make {list(score)}."
        )
    title = sanitize_text(metadata.read_field("title", str, "")[:MAX_TITLE_LENGTH])
    return ImportedGame(record, title, reader.notes, tuple(warnings), read_source_metadata(metadata))
