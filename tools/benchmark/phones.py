"""The phone page in Chromium with CPU throttling, and move latency to four pages."""

import gc
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from random import Random

from tools import browsers
from tools.benchmark.metric import Metric
from tools.benchmark.timing import compute_percentile
from tools.drivers.stored_data import store_guest_game
from tools.lan import PROGRAM_COMMAND, ProgramProcess, VirtualLan, get_unavailable_reason
from tools.scripted_page import ScriptedPage, wait_until

MOVE_COUNT = 500
REVIEWER_COUNT = 4
REPLAY_STEP_COUNT = 10
REPLAY_STEP_SECONDS = 0.5
CPU_THROTTLE_RATE = 4
LOADS_PER_DEAL = 2
DEAL_COUNT = 3
# These run before the page does. Times count from when its address was opened.
_FIRST_SEEN_SCRIPT = """
window.firstSeen = {};
new MutationObserver(() => {
  for (const part of ['#join-box', '.strip']) {
    if (document.querySelector(part) && !(part in firstSeen)) {
      firstSeen[part] = 0;
      requestAnimationFrame(() => setTimeout(() => { firstSeen[part] = performance.now(); }));
    }
  }
}).observe(document, { childList: true, subtree: true });
"""
_FRAME_GAP_SCRIPT = """(() => {
  window.gaps = [];
  let last = null;
  const onFrame = (now) => {
    if (document.querySelector('.card')) { if (last) gaps.push(now - last); last = now; }
    if (document.querySelectorAll('.strip').length < 5) requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);
})()"""


@contextmanager
def _open_table(directory: Path, watcher_count: int = 0) -> Iterator[list[ScriptedPage]]:
    """Yield the pages of four players at a new host, and then those of the watchers."""
    options = "host --headless --json --phones --port 0 --wait-for 4 --pace instant --data-dir"
    host = ProgramProcess([*PROGRAM_COMMAND, *options.split(), str(directory)])
    with ExitStack() as stack:
        stack.callback(host.kill)
        gc.disable()  # the scripted pages retain every message, so collection would distort the times
        stack.callback(gc.enable)
        url = host.expect_event("phones")["url"]
        queries = [{"name": name} for name in "ABCD"]
        queries += [{"name": f"Watcher {index}", "watch": ""} for index in range(watcher_count)]
        yield [stack.enter_context(closing(ScriptedPage(url, **query))) for query in queries]


def _time_moves(pages: list[ScriptedPage], move_count: int) -> list[float]:
    """Return the milliseconds from posting each move until the last of `pages` has received it."""
    rng = Random(0)
    milliseconds = []
    for _ in range(move_count):
        time.sleep(0.02)  # as in a real game, the table is idle before each move
        acting_page = wait_until(lambda: next((page for page in pages if page.action_controls), None))
        control = rng.choice(acting_page.action_controls)
        start_time = time.perf_counter()
        acting_page.post_fields(press=control["id"])
        wait_until(lambda start_time=start_time: all(page.changed_at > start_time for page in pages))
        milliseconds.append(1000 * (max(page.changed_at for page in pages) - start_time))
    return milliseconds


def _review_until_stopped(page: ScriptedPage, stop_event: threading.Event) -> int:
    """Review a game and step through its replay, repeatedly. Return the number of steps taken."""
    step_count = 0
    while not stop_event.is_set():
        page.post_fields(press=page.open_newest_game()["hands"][0]["control"]["id"])
        page.wait_for_records("replay")
        for _ in range(REPLAY_STEP_COUNT):
            if not stop_event.wait(REPLAY_STEP_SECONDS):
                page.press_button("Step on")
                step_count += 1
        page.press_button("Back")
        page.wait_for_records("review")
        page.press_button("Back")  # which discards the verdicts, so that the coach never runs out of work
    return step_count


def measure_reviewing(directory: Path, move_count: int = 2 * MOVE_COUNT) -> Metric:
    """Time moves while four more phones only watch, and then while they review."""
    stop_event = threading.Event()
    with _open_table(directory, REVIEWER_COUNT) as pages, ThreadPoolExecutor(REVIEWER_COUNT) as executor:
        players = pages[:-REVIEWER_COUNT]
        reviewers = pages[-REVIEWER_COUNT:]
        idle_p99 = compute_percentile(_time_moves(players, move_count), 99)
        for index, page in enumerate(reviewers):
            store_guest_game(directory, f"game {index}", page.member_id, seed=index)
            page.press_button("Your games")
            page.wait_for_records("games")
        futures = [executor.submit(_review_until_stopped, page, stop_event) for page in reviewers]
        try:
            busy_p99 = compute_percentile(_time_moves(players, move_count), 99)
        finally:
            stop_event.set()
        step_count = sum(future.result() for future in futures)
    baseline = f"{busy_p99:.1f} ms against {idle_p99:.1f} ms, with {step_count} replay steps"
    label = "A move with four more phones reviewing, against none (p99)"
    return Metric(label, busy_p99 / idle_p99, "×", 1.5, baseline=baseline)


def start_phone_host(lan: VirtualLan, directory: Path, extra_options: str) -> tuple[ProgramProcess, str]:
    options = f"host --headless --json --phones --level normal --games 1 {extra_options} --data-dir".split()
    host = lan.start_program(1, [*PROGRAM_COMMAND, *options, tempfile.mkdtemp(dir=directory)])
    return host, host.expect_event("phones")["url"]


def _get_first_seen_seconds(phone: browsers.PhoneDriver, selector: str) -> float:
    time.sleep(1.5)  # polling would use the CPU that is being measured
    return float(phone.wait_until(lambda: phone.evaluate_script("firstSeen[arguments[0]]", selector))) / 1000


def _measure_throttled_phone(lan: VirtualLan, directory: Path) -> Iterator[Metric]:
    load_times = []
    reload_times = []
    gaps = []
    with browsers.open_phone() as phone:
        phone.resize_viewport(390, 750, 3)
        phone.run_devtools_command("Page.addScriptToEvaluateOnNewDocument", source=_FIRST_SEEN_SCRIPT)
        phone.run_devtools_command("Emulation.setCPUThrottlingRate", rate=CPU_THROTTLE_RATE)
        for _ in range(DEAL_COUNT):
            host, url = start_phone_host(lan, directory, "")
            for _ in range(LOADS_PER_DEAL):
                phone.driver.get("about:blank")
                phone.run_devtools_command("Network.clearBrowserCache")
                phone.driver.get(url)
                load_times.append(_get_first_seen_seconds(phone, "#join-box"))
            phone.join_table(url, "Ann")
            phone.evaluate_script(_FRAME_GAP_SCRIPT)
            phone.press_button("Start the game")
            time.sleep(3)
            phone.wait_until(lambda: phone.cards)
            gaps += phone.evaluate_script("gaps")
            phone.driver.refresh()
            reload_times.append(_get_first_seen_seconds(phone, ".strip"))
            host.kill()
    baseline = f"{len(load_times)} with an empty cache, median {statistics.median(load_times):.2f} s"
    yield Metric("Opening the page until it can be used, slowest", max(load_times), "s", 1, baseline=baseline)
    yield Metric(f"Reloading until the cards are back, slowest of {DEAL_COUNT}", max(reload_times), "s", 1)
    baseline = f"{len(gaps)} frames, median {statistics.median(gaps):.1f} ms"
    yield Metric(
        "Gap between frames of a deal, p95", compute_percentile(gaps, 95), "ms", 33, baseline=baseline
    )


def measure_metrics() -> Iterator[Metric]:
    with tempfile.TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        with _open_table(directory / "moves") as pages:
            move_times = _time_moves(pages, MOVE_COUNT)
        baseline = f"median {statistics.median(move_times):.1f} ms"
        yield Metric(
            "A move reaches four phones, saved (p99)",
            compute_percentile(move_times, 99),
            "ms",
            20,
            baseline=baseline,
        )
        yield measure_reviewing(directory / "reviewing")
        if reason := get_unavailable_reason() or browsers.get_missing_browser_reason("chromium"):
            print(f"The rows that need a browser are left out: {reason}", file=sys.stderr)
            return
        with VirtualLan() as lan:
            lan.add_pc(1)
            lan.add_pc(2)
            with lan.enter_pc(2):
                yield from _measure_throttled_phone(lan, directory)
