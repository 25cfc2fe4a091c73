"""Exchanges, over one connection, what the host or this PC has missed."""

from collections.abc import Iterator

from net.client.resume_state import ResumeState
from net.protocol.people import Binding
from net.protocol.replies import Update
from net.protocol.requests import AddBinding, AddResult, FetchGame
from net.server.record_book import RecordBook


class Backfill:
    """Each item is sent at most once, and at a rate within `MESSAGES_PER_SECOND`."""

    def __init__(self, record_book: RecordBook) -> None:
        self._record_book = record_book
        self._sent_bindings: set[Binding] = set()
        self._sent_result_ids: set[str] = set()
        self._checked_result_ids: set[str] = set()

    def list_uploads(self, resume_state: ResumeState, update: Update) -> list[AddBinding | AddResult]:
        """Return the revocations and the next result that `update` lacks. Each result causes an update."""
        bindings = [binding for binding in resume_state.newer_bindings if binding not in self._sent_bindings]
        self._sent_bindings.update(bindings)
        uploads: list[AddBinding | AddResult] = list(map(AddBinding, bindings))
        if request := next(self._iter_missing_results(resume_state, update), None):
            self._sent_result_ids.add(request.result.id)
            uploads.append(request)
        return uploads

    def _iter_missing_results(self, resume_state: ResumeState, update: Update) -> Iterator[AddResult]:
        hosts = {evening.id: evening for evening in (update.evening, *update.past_evenings)}
        for own in (resume_state.evening, *resume_state.past_evenings):
            evening = hosts.get(own.id)
            for result in () if own is evening else own.results:
                if result.id not in self._sent_result_ids and (evening is None or evening.is_missing(result)):
                    yield AddResult(own.id, result)

    def find_download(self, resume_state: ResumeState) -> FetchGame | None:
        """Return a request for the next game of this PC's player that its record book lacks."""
        person_id = resume_state.person_id
        for evening in (*resume_state.past_evenings, resume_state.evening):
            for result in evening.results:
                if result.id not in self._checked_result_ids:
                    self._checked_result_ids.add(result.id)
                    if result.has_player(person_id) and self._record_book.needs_game(result, person_id):
                        return FetchGame(result.id)
        return None
