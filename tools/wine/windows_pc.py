"""Drives the running Wine instance: its programs, files, windows and network interface."""

import os
import socket
import subprocess
import time
from collections.abc import Callable
from pathlib import Path, PureWindowsPath
from typing import TypeVar

import psutil

from tools.lan import VirtualLan

T = TypeVar("T")
TIMEOUT_SECONDS = 180
_PAINT_DELAY_SECONDS = 3
# Wine's netsh does nothing, but logs what it was asked.
_LOG_NETSH = {"WINEDEBUG": "-all,fixme+netsh"}


def wait_for(description: str, predicate: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := predicate()):
        assert time.monotonic() < deadline, f"timed out after {TIMEOUT_SECONDS} s waiting for {description}"
        time.sleep(0.5)
    return result


def to_linux_path(path: str) -> Path:
    return Path(os.environ["WINEPREFIX"], "drive_c", *PureWindowsPath(path).parts[1:])


def run_program(*command: str | Path) -> subprocess.CompletedProcess[str]:
    environment = os.environ | _LOG_NETSH
    return subprocess.run(
        ["wine", *command], env=environment, capture_output=True, encoding="utf-8", timeout=TIMEOUT_SECONDS
    )


def check_output(*command: str | Path) -> str:
    result = run_program(*command)
    assert result.returncode == 0, f"{command} failed: {result.stdout}{result.stderr}"
    return result.stdout


def open_with_shell(*target: str | Path) -> None:
    """Open `target` through the shell and without a console, as a double click does."""
    devnull = subprocess.DEVNULL
    subprocess.run(["wine", "start", *target], stdout=devnull, stderr=devnull, check=True)


def has_registry_key(key: str) -> bool:
    return run_program("reg", "query", key).returncode == 0


def find_command_line(program: str) -> list[str] | None:
    """Return the command line of `program` if it runs in this Wine prefix, or else None."""
    for process in psutil.process_iter(["name", "cmdline", "environ"]):
        prefix = (process.info["environ"] or {}).get("WINEPREFIX")
        if process.info["name"] == program and prefix == os.environ["WINEPREFIX"]:
            return list(process.info["cmdline"])
    return None


def attach_to_lan(lan: VirtualLan, pc: int) -> None:
    """Attach this process's network namespace, which Wine shares, to `lan` as `pc`."""
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this through tools/wine/run"
    lan.run_ip("switch", f"link add port{pc} type veth peer name eth0 netns {os.getpid()}")
    lan.reconnect_pc(pc)
    for arguments in (f"address add 10.77.0.{pc}/24 dev eth0", "link set eth0 up"):
        subprocess.run(["ip", *arguments.split()], check=True)


def _run_xdotool(*arguments: str) -> str:
    return subprocess.run(["xdotool", *arguments], capture_output=True, text=True).stdout


class Window:
    """The newest window whose title matches."""

    def __init__(self, title: str) -> None:
        search = ("search", "--onlyvisible", "--name", title)
        self._id = max(wait_for(f"the window {title!r}", lambda: _run_xdotool(*search).split()), key=int)

    def press_keys(self, *keys: str) -> None:
        _run_xdotool("windowfocus", "--sync", self._id, "sleep", "0.5", "key", *keys)

    def save_screenshot(self, file: Path) -> None:
        time.sleep(_PAINT_DELAY_SECONDS)
        pipeline = 'xwd -silent -id "$0" | xwdtopnm -quiet | pnmtopng -quiet > "$1"'
        subprocess.run(["bash", "-o", "pipefail", "-c", pipeline, self._id, file], check=True)
