import secrets
from queue import SimpleQueue

from euchre_qt.session.config import PlayerSetup
from euchre_qt.session.table_finder import TableFinder
from tests.seeding import build_program_command
from tools.lan import ProgramProcess


def test_finder_removes_table_of_killed_host(data_dir):
    name = f"Table {secrets.token_hex(3)}"
    listing_queue = SimpleQueue()

    def wait_until_listed(is_listed):
        """Raise queue.Empty on timeout."""
        while any(listing.name == name for listing in listing_queue.get(timeout=30)) != is_listed:
            pass  # another test's table came or went

    host = ProgramProcess(
        [*build_program_command(), "host", "--headless", "--port", "0", "--name", name, "--json"]
    )
    finder = TableFinder(PlayerSetup(data_dir, "Ann", interface="127.0.0.1"), listing_queue.put)
    try:
        wait_until_listed(True)
        host.kill()
        wait_until_listed(False)
    finally:
        host.kill()
        finder.close()
