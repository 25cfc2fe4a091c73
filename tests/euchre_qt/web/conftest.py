import shlex
from contextlib import ExitStack, closing

import psutil
import pytest

from euchre_qt.session.config import HostConfig, PlayerSetup
from euchre_qt.session.runner import Session
from euchre_qt.tasks import low_priority_process
from euchre_qt.web import serve_browsers
from net.protocol.pace import Pace
from net.protocol.replies import Update
from net.protocol.requests import Admit
from tests.euchre_qt.web.support import open_browser_or_skip
from tests.seeding import build_program_command
from tools.lan import VirtualLan, get_unavailable_reason
from tools.scripted_page import ScriptedPage, message_condition, wait_until


@pytest.fixture(scope="module")
def network():
    """PCs 1 and 2, with the tests and their browsers on PC 3."""
    if reason := get_unavailable_reason():
        pytest.skip(reason)
    with VirtualLan() as lan:
        for pc in (1, 2, 3):
            lan.add_pc(pc)
        with lan.enter_pc(3):
            yield lan


@pytest.fixture
def open_phone(network):
    with ExitStack() as stack:
        yield lambda kind="chromium": stack.enter_context(open_browser_or_skip(kind))


@pytest.fixture
def run_headless(network, tmp_path):
    """A function that starts the program on `pc`, with the data directory of `data_pc` or its own."""
    programs = []

    def run_headless(pc, command_line, data_pc=None, module="tests.seeded_program"):
        python, _, _, *seed_arguments = build_program_command()
        name, *arguments = shlex.split(command_line)
        data_dir = tmp_path / str(data_pc or pc)
        defaults = ["--headless", "--json", "--pace", "instant", "--data-dir", str(data_dir)]
        command = [python, "-m", module, *seed_arguments, name, *defaults, *arguments]
        programs.append(network.start_program(pc, command))
        return programs[-1]

    yield run_headless
    for program in programs:
        program.kill()


class PhoneTable:
    """A host on loopback that has invited phones."""

    def __init__(self, directory, headless=False, **config):
        self.reports = []
        self.pages = []
        self.server = None
        setup = PlayerSetup(directory, "Host", Pace.INSTANT, "127.0.0.1", headless=headless)
        self.session = Session(
            setup, HostConfig(port=0, phones=True, **config), self._record_report, self._serve_browsers
        )
        self.send = self.session.send_request
        self.info = self.wait_for_update(lambda update: update.join_info.phone_url and self.server).join_info

    async def _serve_browsers(self, listener, runner, setup):
        with message_condition:
            self.server = runner.participant.server
            message_condition.notify_all()
        await serve_browsers(listener, runner, setup)

    def _record_report(self, report):
        with message_condition:
            self.reports.append(report)
            message_condition.notify_all()

    @property
    def update(self):
        return next((report for report in reversed(self.reports) if isinstance(report, Update)), None)

    def wait_for_update(self, predicate):
        return wait_until(lambda: self.update and predicate(self.update) and self.update)

    def open_page(self, token=None, url=None, **query):
        self.pages.append(ScriptedPage(url or self.info.phone_url, token, **query))
        return self.pages[-1]

    def join_page(self, name, **query):
        page = self.open_page(name=name, **query)
        wait_until(lambda: page.display)
        return page

    def admit_first_request(self):
        self.send(Admit(self.wait_for_update(lambda update: update.join_requests).join_requests[0].id))

    def close(self):
        self.session.close()
        for page in self.pages:
            page.close()


@pytest.fixture
def host_table(data_dir):
    with ExitStack() as stack:
        yield lambda directory=data_dir, **config: stack.enter_context(
            closing(PhoneTable(directory, **config))
        )


@pytest.fixture
def normal_priority(monkeypatch):
    """On a loaded machine, a low-priority process might not answer before a test's timeout."""
    monkeypatch.setattr(low_priority_process, "PRIORITY", psutil.Process().nice())


@pytest.fixture
def table(host_table):
    return host_table()
