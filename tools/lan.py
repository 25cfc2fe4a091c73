"""A private network of Linux network namespaces, for running real instances of the program."""

import ctypes
import json
import os
import secrets
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Self

PROGRAM_COMMAND = (sys.executable, "-m", "euchre_qt")
_TIMEOUT_SECONDS = 90
_DELAY_RELAY_PATH = Path(__file__).with_name("delay_relay.py")


def _run_ip(arguments: str) -> None:
    subprocess.run(["ip", *arguments.split()], check=True, capture_output=True, text=True)


def _enter_namespace(namespace_fd: int) -> None:
    if ctypes.CDLL(None, use_errno=True).setns(namespace_fd, 0):  # os.setns needs Python 3.12
        raise OSError(ctypes.get_errno(), "cannot enter the network namespace")


def get_unavailable_reason() -> str | None:
    if not shutil.which("ip"):
        return "network namespaces need Linux and iproute2"
    try:
        VirtualLan().close()
    except subprocess.CalledProcessError as error:
        return f"network namespaces cannot be made here: {error.stderr.strip()}"
    return None


class ProgramProcess:
    """A running process that prints `--json` events."""

    def __init__(self, command: list[str], env: dict[str, str] | None = None) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", env=env
        )
        self.events: list[Any] = []
        self._lines: SimpleQueue[str] = SimpleQueue()
        threading.Thread(target=self._read_stdout, daemon=True).start()

    def _read_stdout(self) -> None:
        assert self.process.stdout
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put("")

    def _read_next_event(self) -> bool:
        line = self._lines.get(timeout=_TIMEOUT_SECONDS)
        self.events += [json.loads(line)] if line else []
        return bool(line)

    def expect_event(self, event: str) -> Any:
        while self._read_next_event():
            if self.events[-1]["event"] == event:
                return self.events[-1]
        raise AssertionError(f"process exited before event {event!r}: {self._read_stderr()}")

    def wait_for_exit(self) -> list[Any]:
        while self._read_next_event():
            pass
        if self.process.wait(_TIMEOUT_SECONDS):
            raise AssertionError(
                f"process exited with status {self.process.returncode}: {self._read_stderr()}"
            )
        return self.events

    def write_line(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def _read_stderr(self) -> str:
        assert self.process.stderr
        return str(self.process.stderr.read())


class VirtualLan:
    """PC number n has the address 10.77.0.n. Nothing routes out of it."""

    def __init__(self) -> None:
        self._prefix = f"euchre-{secrets.token_hex(3)}"
        self._namespaces: list[str] = []
        self._programs: list[ProgramProcess] = []
        self._add_namespace("switch")
        self.run_ip("switch", "link add lan up type bridge mcast_snooping 0")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        for program in self._programs:
            program.kill()
        for namespace in self._namespaces:
            _run_ip(f"netns delete {namespace}")

    def _add_namespace(self, pc: int | str) -> str:
        namespace = f"{self._prefix}-{pc}"
        _run_ip(f"netns add {namespace}")
        self._namespaces.append(namespace)
        self.run_ip(pc, "link set lo up")
        return namespace

    def run_ip(self, pc: int | str, arguments: str) -> None:
        _run_ip(f"-n {self._prefix}-{pc} {arguments}")

    def add_pc(self, pc: int, delay_seconds: float = 0, is_online: bool = True) -> None:
        namespace = self._add_namespace(pc)
        if delay_seconds:
            relay = [sys.executable, str(_DELAY_RELAY_PATH), f"port{pc}", "eth0", str(delay_seconds)]
            self.start_program("switch", relay).expect_event("ready")
            self.run_ip("switch", f"link set eth0 netns {namespace}")
        else:
            self.run_ip("switch", f"link add port{pc} type veth peer name eth0 netns {namespace}")
        self.reconnect_pc(pc)
        if is_online:
            self.enable_interface(pc)

    def enable_interface(self, pc: int) -> None:
        self.run_ip(pc, f"address add 10.77.0.{pc}/24 dev eth0")
        # An IPv6 address would settle a second later, and Chromium drops its requests when one does.
        self.run_ip(pc, "link set eth0 addrgenmode none")
        self.run_ip(pc, "link set eth0 up")
        self.run_ip(pc, "link show eth0")  # makes the kernel report the carrier now, for the same reason

    def disconnect_pc(self, pc: int) -> None:
        """Drop the PC's packets silently, as when Wi-Fi fades: its own link stays up."""
        self.run_ip("switch", f"link set port{pc} nomaster")

    def reconnect_pc(self, pc: int) -> None:
        self.run_ip("switch", f"link set port{pc} master lan up")

    def block_multicast(self, pc: int) -> None:
        self.run_ip("switch", f"link set port{pc} type bridge_slave mcast_flood off")

    @contextmanager
    def enter_pc(self, pc: int) -> Iterator[None]:
        """Move this thread, and any thread or process that it starts, into the namespace of `pc`."""
        with (
            Path("/proc/thread-self/ns/net").open() as original_namespace,
            Path(f"/run/netns/{self._prefix}-{pc}").open() as target_namespace,
        ):
            _enter_namespace(target_namespace.fileno())
            try:
                yield
            finally:
                _enter_namespace(original_namespace.fileno())

    def start_program(self, pc: int | str, command: list[str]) -> ProgramProcess:
        env = {name: value for name, value in os.environ.items() if name != "EUCHRE_QT_INTERFACE"}
        self._programs.append(ProgramProcess(["ip", "netns", "exec", f"{self._prefix}-{pc}", *command], env))
        return self._programs[-1]
