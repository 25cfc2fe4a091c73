"""Real processes: a host's laptop is suspended while a closed phone is a member of its room."""

import signal

from tests.seeding import build_program_command
from tools.scripted_page import ScriptedPage, wait_until

PLAYER_OPTIONS = "--pin 1234 --autoplay normal"


def test_woken_host_joins_later_game_despite_closed_phone(network, run_headless, tmp_path):
    host = run_headless(
        1,
        f"host {PLAYER_OPTIONS} --player Ann --phones --wait-for 2 --rule deals=2 --pace slow",
        module="tests.euchre_qt.web.suspendable_program",
    )
    phone = ScriptedPage(host.expect_event("phones")["url"], name="Cy")
    wait_until(lambda: phone.display)
    guest = run_headless(2, f"join 10.77.0.1 {PLAYER_OPTIONS} --player Bob --take-over")
    guest.expect_event("seated")
    phone.press_button("Step away")  # or the table would wait a minute for its turn
    wait_until(lambda: "Come back" in phone.received_text)
    phone.close()

    host.process.send_signal(signal.SIGUSR1)
    network.disconnect_pc(1)
    guest.expect_event("listening")
    guest.expect_event("game_over")
    network.reconnect_pc(1)
    host.process.send_signal(signal.SIGCONT)

    host.expect_event("reconnecting")
    host.expect_event("game_over")
    list_tables = [*build_program_command(), "tables", "--json", "--data-dir", str(tmp_path / "3")]
    (tables,) = network.start_program(3, list_tables).wait_for_exit()
    assert [table["addresses"] for table in tables] == [["10.77.0.2"]]
