import pytest

from engine.coach.review import list_decisions
from engine.practice.rating import rate_game
from euchre_qt.presenter.coach_dispatcher import CoachDispatcher
from euchre_qt.presenter.view_models.controls import AdviceRequest, RatingRequest
from tests.euchre_qt.presenter.screen_harness import ManualTaskRunner
from tools.drivers.games import play_game


class RecordingPresenter:
    def __init__(self, **options):
        self.results = []
        self.tasks = ManualTaskRunner()
        self.dispatcher = CoachDispatcher(self, self.tasks, lambda call: call(0.0), **options)

    def receive_advice(self, request, result, now):
        self.results.append((request, result))

    receive_rating = receive_advice


@pytest.fixture(scope="module")
def record():
    return play_game(1, max_deals=1)[0]


@pytest.fixture
def requests(record):
    decisions = list_decisions(record, include_forced=True)[-4:]
    return [AdviceRequest(decision.view, decision.names) for decision in decisions]


def test_dispatcher_runs_one_advice_request_at_a_time_and_drops_oldest(requests):
    presenter = RecordingPresenter(max_queued_advice=2)
    for request in requests:
        presenter.dispatcher.submit_request(request)
    assert len(presenter.tasks.pending) == 1
    presenter.tasks.run_all_tasks()
    assert [request for request, _ in presenter.results] == [requests[0], *requests[2:]]
    assert all(advice.best_action in request.view.legal_actions for request, advice in presenter.results)


def test_dispatcher_continues_after_worker_failure(requests, record):
    presenter = RecordingPresenter()
    for request in (*requests, RatingRequest(record, 0)):
        presenter.dispatcher.submit_request(request)
    presenter.tasks.fail_all_tasks()
    assert presenter.results == [(request, None) for request in requests]


def test_dispatcher_delivers_rating(record):
    presenter = RecordingPresenter()
    presenter.dispatcher.submit_request(RatingRequest(record, 1))
    presenter.tasks.run_all_tasks()
    assert presenter.results == [(RatingRequest(record, 1), rate_game(record, 1))]


def test_closed_dispatcher_delivers_nothing(requests):
    presenter = RecordingPresenter()
    for request in requests:
        presenter.dispatcher.submit_request(request)
    presenter.dispatcher.close()
    presenter.tasks.run_all_tasks()
    assert not presenter.results
