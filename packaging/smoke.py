"""Smoke-test an installed or frozen euchre-qt in an empty directory, on loopback: smoke.py PROGRAM"""

import json
import os
import re
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import urljoin
from urllib.request import ProxyHandler, build_opener

_TIMEOUT_SECONDS = 300
_UNATTENDED_OPTIONS = ["--pace", "instant", "--games", "1", "--json"]


def parse_final_score(output: str) -> list[int]:
    events = map(json.loads, output.splitlines())
    (score,) = [event["score"] for event in events if event["event"] == "game_over"]
    return list(score)


def read_next_event(lines: Iterable[str], name: str) -> Any:
    return next(event for event in map(json.loads, lines) if event["event"] == name)


def fetch_url(url: str) -> bytes:
    with build_opener(ProxyHandler({})).open(url, timeout=_TIMEOUT_SECONDS) as response:
        return bytes(response.read())


def fetch_page(url: str) -> int:
    """Fetch the page, its links, a card and a sound that the host must decode. Return the file count."""
    links = re.findall(r'(?:href|src)="(/[^"]+)"', fetch_url(url).decode())
    script = next(link for link in links if link.endswith("/main.js"))
    links += [urljoin(script, name) for name in ("art/cards/Jh.webp", "sounds/win.wav")]
    assert all(fetch_url(urljoin(url, link)) for link in links)
    return len(links)


def check_wayland_title_bar(program: str) -> None:
    """Play under a headless Weston which, like GNOME, leaves the title bar to the client."""
    socket_path = Path("wayland-smoke").absolute()
    environment = os.environ | {
        "XDG_RUNTIME_DIR": str(socket_path.parent),
        "XDG_CURRENT_DESKTOP": "GNOME",
        "WAYLAND_DISPLAY": socket_path.name,
        "QT_QPA_PLATFORM": "wayland",
        "QT_LOGGING_RULES": "qt.core.library.debug=true",
        "QT_FORCE_STDERR_LOGGING": "1",
    }
    weston_options = ["--backend=headless-backend.so", "--no-config", "--log=weston.log"]
    with subprocess.Popen(
        ["weston", *weston_options, f"--socket={socket_path.name}"], env=environment
    ) as weston:
        try:
            deadline = time.monotonic() + _TIMEOUT_SECONDS
            while not socket_path.exists():
                assert weston.poll() is None and time.monotonic() < deadline, Path("weston.log").read_text()
                time.sleep(0.1)
            result = subprocess.run(
                [program, "solo", "--autoplay", "normal", *_UNATTENDED_OPTIONS],
                env=environment,
                capture_output=True,
                encoding="utf-8",
                timeout=_TIMEOUT_SECONDS,
            )
        finally:
            weston.terminate()
    assert result.returncode == 0, result.stderr
    assert 'libadwaita.so" loaded library' in result.stderr, result.stderr
    print("Solo under Weston, with a title bar:", parse_final_score(result.stdout))


def check_child_library_path(program: str) -> None:
    """Start an external bot that records its LD_LIBRARY_PATH, with and without a value from the user."""
    bot_command = "sh -c 'printf %s \"${LD_LIBRARY_PATH-unset}\" >library-path'"
    environment = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    for user_variables in ({}, {"LD_LIBRARY_PATH": str(Path.cwd())}):
        subprocess.run(
            [program, "arena", bot_command, "easy"],
            env=environment | user_variables,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
        )
        child_path = Path("library-path").read_text("utf-8")
        assert child_path == user_variables.get("LD_LIBRARY_PATH", "unset"), child_path
    print("Child programs get the user's LD_LIBRARY_PATH")


def run_smoke_test(program: str) -> None:
    def run_program(*arguments: str) -> str:
        command = [program, *arguments]
        return subprocess.run(
            command, check=True, stdout=subprocess.PIPE, encoding="utf-8", timeout=_TIMEOUT_SECONDS
        ).stdout

    print(run_program("--version"), end="")
    print(
        "Solo in the window:",
        parse_final_score(run_program("solo", "--autoplay", "normal", *_UNATTENDED_OPTIONS)),
    )
    table = f"Smoke test {secrets.token_hex(2)}"
    host_arguments = [
        "host",
        "--headless",
        "--open",
        "--name",
        table,
        "--wait-for",
        "1",
        "--level",
        "hard",
        "--phones",
    ]
    with subprocess.Popen(
        [program, *host_arguments, *_UNATTENDED_OPTIONS], stdout=subprocess.PIPE, encoding="utf-8"
    ) as host:
        try:
            assert host.stdout
            port = read_next_event(host.stdout, "listening")["port"]
            print("Files of the phones' page:", fetch_page(read_next_event(host.stdout, "phones")["url"]))
            # Only Linux is known to carry multicast over loopback.
            target = table if sys.platform == "linux" else f"127.0.0.1:{port}"
            score = parse_final_score(
                run_program("join", target, "--autoplay", "normal", *_UNATTENDED_OPTIONS)
            )
            assert score == parse_final_score(host.stdout.read())
            assert host.wait(_TIMEOUT_SECONDS) == 0
        finally:
            host.kill()
    print(f"Joined {target} and played Hard bots:", score)
    run_program("export", "1", "game.egn")
    print("Decisions reviewed:", len(json.loads(run_program("review", "game.egn", "--json"))["decisions"]))
    if sys.platform == "linux":
        check_wayland_title_bar(program)
        check_child_library_path(program)
    log_text = "".join(path.read_text("utf-8") for path in Path().glob("errors.log"))
    assert " ERROR " not in log_text, log_text


if __name__ == "__main__":
    program = str(Path(sys.argv[1]).absolute())
    original_directory = Path.cwd()
    with tempfile.TemporaryDirectory() as work_directory:
        os.chdir(work_directory)
        os.environ.update(EUCHRE_QT_DATA_DIR=work_directory, EUCHRE_QT_INTERFACE="127.0.0.1")
        try:
            run_smoke_test(program)
        finally:
            os.chdir(original_directory)
