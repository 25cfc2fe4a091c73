"""Runs a table presenter's advice and rating requests in the background, for every front end."""

from collections import deque
from collections.abc import Callable
from functools import partial

from engine.coach.advice import Advice, advise_or_judge
from engine.practice.rating import GameRating, rate_game
from euchre_qt.presenter.presenter import Presenter
from euchre_qt.presenter.view_models.controls import AdviceRequest, Output, RatingRequest
from euchre_qt.tasks.runner import Task, TaskRunner

PresenterCall = Callable[[float], list[Output]]  # takes the current time


class CoachDispatcher:
    """Each result is passed to `call_presenter`, as a call for the front end to make.

    Advice requests run one at a time, so a bot's move waits for at most one per front end. Beyond
    `max_queued_advice` waiting requests, the oldest is dropped. `rate_on_thread` avoids starting the worker
    process, but several ratings at once on the thread would delay the next game's first moves.
    """

    def __init__(
        self,
        presenter: Presenter,
        task_runner: TaskRunner,
        call_presenter: Callable[[PresenterCall], object],
        *,
        max_queued_advice: int | None = None,
        rate_on_thread: bool = False,
    ) -> None:
        self._presenter = presenter
        self._task_runner = task_runner
        self._call_presenter = call_presenter
        self._rate_on_thread = rate_on_thread
        self._advice_requests: deque[AdviceRequest] = deque(maxlen=max_queued_advice)
        self._is_advising = False

    def submit_request(self, request: AdviceRequest | RatingRequest) -> None:
        if isinstance(request, AdviceRequest):
            self._advice_requests.append(request)
            self._start_next_advice()
        else:
            task = Task(rate_game, (request.record, request.seat), self._rate_on_thread)
            self._task_runner.start_task(task, partial(self._deliver_rating, request), lambda: None)

    def close(self) -> None:
        self._advice_requests.clear()
        self._task_runner.cancel_tasks()

    def _start_next_advice(self) -> None:
        if self._is_advising or not self._advice_requests:
            return
        request = self._advice_requests.popleft()
        deliver_advice = partial(self._deliver_advice, request)
        task = Task(advise_or_judge, (request.view, request.names, request.played))
        self._task_runner.start_task(task, deliver_advice, partial(deliver_advice, None))
        self._is_advising = True

    def _deliver_advice(self, request: AdviceRequest, advice: Advice | None) -> None:
        self._is_advising = False
        self._start_next_advice()
        self._call_presenter(partial(self._presenter.receive_advice, request, advice))

    def _deliver_rating(self, request: RatingRequest, rating: GameRating) -> None:
        self._call_presenter(partial(self._presenter.receive_rating, request, rating))
