"""The records' process: runs each person's navigator, and sends the changes to its display."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from euchre_qt.tasks.runner import Callback, Result, Task, TaskRunner
from euchre_qt.web.diff import iter_changes
from euchre_qt.web.records.display import RecordsDisplay
from euchre_qt.web.records.messages import PressControl, RecordsUpdate, Request, Subscribe, Unsubscribe
from euchre_qt.web.records.navigator import RecordsNavigator

MAX_HIDDEN_NAVIGATORS = 8  # a hidden one retains its screens, so that a recalled player can resume


class _ThreadTaskRunner(TaskRunner):
    """Runs every task on this process's one task thread, so that all phones share at most one core."""

    def start_task(
        self, task: Task[Result], on_result: Callable[[Result], object], on_failure: Callback
    ) -> None:
        super().start_task(replace(task, use_thread=True), on_result, on_failure)


@dataclass
class _Subscription:
    person_id: str
    navigator: RecordsNavigator
    sent_display: RecordsDisplay | None = None


class RecordsWorker:
    """Call `publish_updates` after each request, and after each callback passed to `post_callback`."""

    def __init__(
        self,
        data_dir: Path,
        send_update: Callable[[RecordsUpdate], object],
        post_callback: Callable[[Callback], object],
    ) -> None:
        self._data_dir = data_dir
        self._send_update = send_update
        self._post_callback = post_callback
        self._subscriptions: dict[int, _Subscription] = {}
        self._hidden_navigators: dict[str, RecordsNavigator] = {}  # by person id, longest hidden first

    def handle_request(self, request: Request) -> None:
        match request:
            case Subscribe():
                self._add_subscription(request)
            case Unsubscribe(subscription_id) if subscription_id in self._subscriptions:
                self._remove_subscription(subscription_id)
            case PressControl(subscription_id, control_id) if subscription_id in self._subscriptions:
                self._subscriptions[subscription_id].navigator.press_control(control_id)

    def publish_updates(self) -> None:
        for subscription_id, subscription in self._subscriptions.items():
            display = subscription.navigator.display
            changes = list(iter_changes(subscription.sent_display, display))
            outputs = subscription.navigator.pop_outputs()
            subscription.sent_display = display
            if changes or outputs:
                self._send_update(RecordsUpdate(subscription_id, changes, outputs))

    def _add_subscription(self, request: Subscribe) -> None:
        for subscription_id, subscription in list(self._subscriptions.items()):
            if subscription.person_id == request.person_id:
                self._remove_subscription(subscription_id)
        navigator = self._hidden_navigators.pop(request.person_id, None) or RecordsNavigator(
            self._data_dir, request.person_id, lambda: _ThreadTaskRunner(self._post_callback)
        )
        self._subscriptions[request.subscription_id] = _Subscription(request.person_id, navigator)
        navigator.show_records(request.settings)

    def _remove_subscription(self, subscription_id: int) -> None:
        subscription = self._subscriptions.pop(subscription_id)
        subscription.navigator.hide_records()
        self._hidden_navigators[subscription.person_id] = subscription.navigator
        if len(self._hidden_navigators) > MAX_HIDDEN_NAVIGATORS:
            self._hidden_navigators.pop(next(iter(self._hidden_navigators))).close_screens()
