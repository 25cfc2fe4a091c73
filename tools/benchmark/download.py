"""The bytes that a phone receives in its first game, at the normal pace. Runs for a whole game."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from tools import browsers
from tools.benchmark.metric import Metric
from tools.benchmark.phones import start_phone_host
from tools.lan import VirtualLan


def _read_received_bytes() -> int:
    (line,) = (line for line in Path("/proc/thread-self/net/dev").read_text().splitlines() if "eth0" in line)
    return int(line.split()[1])


def measure_metrics() -> Iterator[Metric]:
    with tempfile.TemporaryDirectory() as directory, VirtualLan() as lan:
        lan.add_pc(1)
        lan.add_pc(2)
        host, url = start_phone_host(lan, Path(directory), "--wait-for 1")
        with lan.enter_pc(2), browsers.open_phone() as phone:
            initial_bytes = _read_received_bytes()
            start_time = time.monotonic()
            phone.join_table(url, "Ann")
            phone.play_game()
            megabytes = (_read_received_bytes() - initial_bytes) / 1e6
            minutes = (time.monotonic() - start_time) / 60
        hand_count = sum(event["event"] == "hand" for event in host.wait_for_exit())
    baseline = f"{hand_count} hands in {minutes:.0f} minutes"
    yield Metric("A whole first game downloads", megabytes, "MB", 1, baseline=baseline)
