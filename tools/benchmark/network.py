"""Move latency, discovery and recovery, between real processes on loopback and in network namespaces."""

import asyncio
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

from net.discovery.browser import TableBrowser
from net.discovery.mdns import SERVICE_TYPE
from net.protocol.limits import MAX_PRESENT
from tools.benchmark.metric import Metric
from tools.benchmark.session_group import LOOPBACK, SessionGroup
from tools.benchmark.timing import compute_percentile
from tools.lan import PROGRAM_COMMAND, VirtualLan, get_unavailable_reason

MOVE_COUNT = 1500
ROUND_COUNT = 10
MOVES_PER_ROUND = 100
FLOOD_CONNECTION_COUNT = 200
MODULE_COMMAND = (sys.executable, "-m", "tools.benchmark.network")


async def _flood_port(port: int) -> None:
    """Open connections, half idle and half sending random bytes. Each reconnects 1 s after it is dropped."""

    async def reconnect_repeatedly(index: int) -> None:
        await asyncio.sleep(index / FLOOD_CONNECTION_COUNT)
        for _ in range(120):
            with suppress(OSError):
                reader, writer = await asyncio.open_connection(LOOPBACK, port)
                writer.write(os.urandom(200 * (index % 2)))
                await reader.read()
                writer.close()
            await asyncio.sleep(1)

    await asyncio.gather(*map(reconnect_repeatedly, range(FLOOD_CONNECTION_COUNT)))


@contextmanager
def _run_flood(port: int) -> Iterator[None]:
    with subprocess.Popen([*MODULE_COMMAND, "flood", str(port)]) as process:
        time.sleep(2)
        try:
            yield
        finally:
            process.kill()


def _time_disk_flushes(directory: Path) -> list[float]:
    """Return the milliseconds of bare fsync calls: a lower bound, as each move is saved before it is sent."""
    milliseconds = []
    with (directory / "flushed").open("wb", buffering=0) as file:
        for _ in range(200):
            time.sleep(0.003)
            start_time = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            milliseconds.append(1000 * (time.perf_counter() - start_time))
    return milliseconds


def _format_times(values: list[float]) -> str:
    return f"median {statistics.median(values):.1f} ms, p99 {compute_percentile(values, 99):.1f} ms"


def _measure_move_latency(directory: Path) -> list[Metric]:
    small_group_times: list[float] = []
    full_group_times: list[float] = []
    with ExitStack() as stack:
        small_group = SessionGroup(directory / "four", stack, 4)
        idle_times = small_group.time_moves(MOVE_COUNT)
        with _run_flood(small_group.port):
            flood_times = small_group.time_moves(MOVE_COUNT)
        full_group = SessionGroup(directory / "twelve", stack, MAX_PRESENT)
        for _ in range(ROUND_COUNT):  # interleaved, so that both see the same disk and load
            small_group_times += small_group.time_moves(MOVES_PER_ROUND)
            full_group_times += full_group.time_moves(MOVES_PER_ROUND)
    flushes = _format_times(_time_disk_flushes(directory))
    idle_p99 = compute_percentile(idle_times, 99)
    flood_p99 = compute_percentile(flood_times, 99)
    disk_baseline = f"median {statistics.median(idle_times):.1f} ms; one flush to disk alone: {flushes}"
    return [
        Metric(
            "A move reaches all four clients, saved (p99)",
            compute_percentile(idle_times, 99),
            "ms",
            maximum=10,
            baseline=disk_baseline,
        ),
        Metric(
            f"The same with {FLOOD_CONNECTION_COUNT} flooding connections",
            flood_p99 / idle_p99,
            "×",
            maximum=2,
            baseline=f"p99 {flood_p99:.1f} ms against {idle_p99:.1f} ms",
        ),
        Metric(
            "A move reaches twelve present (median)",
            statistics.median(full_group_times) / statistics.median(small_group_times),
            "× four",
            maximum=2,
            baseline=f"{_format_times(full_group_times)}; four: {_format_times(small_group_times)}",
        ),
    ]


async def _time_listing(is_bare: bool) -> float:
    listed_event = asyncio.Event()
    start_time = time.perf_counter()
    if is_bare:
        AsyncServiceBrowser(AsyncZeroconf().zeroconf, SERVICE_TYPE, handlers=[lambda **_: listed_event.set()])
    else:
        browser_task = asyncio.create_task(TableBrowser(None, lambda _: listed_event.set()).run_forever())
        browser_task.add_done_callback(lambda _: listed_event.set())
    await asyncio.wait_for(listed_event.wait(), 20)
    return time.perf_counter() - start_time


def _measure_discovery_and_recovery(directory: Path) -> list[Metric]:
    listing_times: dict[str, list[float]] = {"list": [], "bare": []}
    recovery_times = []
    with VirtualLan() as lan:
        lan.add_pc(1)
        lan.add_pc(2)
        common_options = ["--headless", "--json", "--data-dir", str(directory)]
        lan.start_program(
            1, [*PROGRAM_COMMAND, "host", "--open", "--wait-for", "1", *common_options]
        ).expect_event("listening")
        for kind in [*listing_times] * 5:
            time.sleep(1.2)  # mDNS does not repeat an answer within a second
            listing_times[kind].append(lan.start_program(2, [*MODULE_COMMAND, kind]).wait_for_exit()[0])
        guest = lan.start_program(2, [*PROGRAM_COMMAND, "join", "--autoplay", "normal", *common_options])
        guest.expect_event("seated")
        for outage in (0.1, 1.3, 3.6, 6.2):
            lan.disconnect_pc(2)
            guest.expect_event("reconnecting")
            time.sleep(outage)
            lan.reconnect_pc(2)
            start_time = time.perf_counter()
            guest.expect_event("seated")
            recovery_times.append(time.perf_counter() - start_time)
        relisting_time = _time_listing_after_reconnect(lan, directory)
        heal_times = _time_partition_heals(lan, directory)
    listing_time, bare_time = map(statistics.median, listing_times.values())
    return [
        Metric(
            "Opening the list until a live table shows",
            listing_time,
            "s",
            0.25,
            baseline=f"bare zeroconf {bare_time:.2f} s",
        ),
        Metric("Link restored until playing again (worst of 4)", max(recovery_times), "s", maximum=2),
        Metric("Path opened until a long-open list shows the table", relisting_time, "s", maximum=10),
        Metric("Split healed until there is one table (worst of 2)", max(heal_times), "s", maximum=10),
    ]


def _time_listing_after_reconnect(lan: VirtualLan, directory: Path) -> float:
    lan.add_pc(3)
    lan.disconnect_pc(3)
    watcher = lan.start_program(
        3, [*PROGRAM_COMMAND, "tables", "--watch", "--json", "--data-dir", str(directory)]
    )
    watcher.expect_event("tables")
    time.sleep(20)
    lan.reconnect_pc(3)
    start_time = time.perf_counter()
    watcher.expect_event("tables")
    seconds = time.perf_counter() - start_time
    watcher.kill()
    return seconds


def _time_partition_heals(lan: VirtualLan, directory: Path) -> list[float]:
    """Return the seconds that a partitioned guest that took over needs to rejoin, after each heal."""
    lan.add_pc(4)
    play_options = ["--headless", "--json", "--autoplay", "normal", "--pace", "slow"]
    host = lan.start_program(
        3,
        [
            *PROGRAM_COMMAND,
            "host",
            "--open",
            "--wait-for",
            "2",
            *play_options,
            "--data-dir",
            str(directory / "3"),
        ],
    )
    host.expect_event("listening")
    lan.start_program(
        3, [*PROGRAM_COMMAND, "join", "10.77.0.3", *play_options, "--data-dir", str(directory / "3b")]
    )
    guest = lan.start_program(
        4,
        [
            *PROGRAM_COMMAND,
            "join",
            "10.77.0.3",
            "--take-over",
            *play_options,
            "--data-dir",
            str(directory / "4"),
        ],
    )
    guest.expect_event("seated")
    seconds = []
    for partition_seconds in (0.3, 1.7):
        lan.disconnect_pc(4)
        guest.expect_event("listening")
        time.sleep(partition_seconds)
        lan.reconnect_pc(4)
        start_time = time.perf_counter()
        guest.expect_event("reconnecting")
        guest.expect_event("seated")
        seconds.append(time.perf_counter() - start_time)
    return seconds


def measure_metrics() -> list[Metric]:
    with tempfile.TemporaryDirectory() as directory:
        metrics = _measure_move_latency(Path(directory))
        if reason := get_unavailable_reason():
            print(f"Discovery and recovery are not measured: {reason}.", file=sys.stderr)
            return metrics
        return metrics + _measure_discovery_and_recovery(Path(directory) / "lan")


if __name__ == "__main__":
    if sys.argv[1] == "flood":
        asyncio.run(_flood_port(int(sys.argv[2])))
    else:
        print(json.dumps(asyncio.run(_time_listing(is_bare=sys.argv[1] == "bare"))))
