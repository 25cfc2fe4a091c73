import asyncio
import multiprocessing
import os
import time
from queue import SimpleQueue
from threading import Event

import pytest

from euchre_qt.tasks.runner import Task, TaskRunner, run_task

TIMEOUT_SECONDS = 60
FATAL_TASK = Task(os._exit, (1,))


class RunnerHarness:
    def __init__(self):
        self.callbacks = SimpleQueue()
        self.runner = TaskRunner(self.callbacks.put)
        self.results = []

    def start_task(self, task):
        self.runner.start_task(task, self.results.append, lambda: self.results.append("failed"))

    def deliver_result(self):
        self.callbacks.get(timeout=TIMEOUT_SECONDS)()


@pytest.fixture
def harness():
    return RunnerHarness()


def test_runner_reports_dead_worker_and_starts_another(harness):
    for task in (FATAL_TASK, Task(abs, (-3,))):
        harness.start_task(task)
        harness.deliver_result()
    assert harness.results == ["failed", 3]


def test_run_task_returns_none_for_dead_worker():
    assert [asyncio.run(run_task(task)) for task in (FATAL_TASK, Task(abs, (-3,)))] == [None, 3]


def test_runner_reports_failure_and_raises_task_exception(harness):
    harness.start_task(Task(int, ("x",), use_thread=True))
    with pytest.raises(ValueError):
        harness.deliver_result()
    assert harness.results == ["failed"]


def test_cancel_drops_finished_running_and_queued_tasks(harness):
    release = Event()
    started = []
    harness.start_task(Task(int, use_thread=True))
    posted_callback = harness.callbacks.get(timeout=TIMEOUT_SECONDS)
    harness.start_task(Task(release.wait, (TIMEOUT_SECONDS,), use_thread=True))
    harness.start_task(Task(started.append, ("queued",), use_thread=True))
    harness.runner.cancel_tasks()
    release.set()
    posted_callback()
    harness.start_task(Task(abs, (-3,), use_thread=True))
    harness.deliver_result()
    assert (harness.results, started) == ([3], [])


def test_dead_worker_fails_task_queued_behind_cancelled_one(harness):
    blocking_task_count = 4  # more than the executor prefetches, so the cancelled task stays queued
    for _ in range(blocking_task_count):
        harness.start_task(Task(time.sleep, (TIMEOUT_SECONDS,)))
    Task(int).submit().cancel()
    harness.start_task(Task(int))
    for process in multiprocessing.active_children():
        process.kill()
    for _ in range(blocking_task_count + 1):
        harness.deliver_result()
    assert harness.results == ["failed"] * (blocking_task_count + 1)
