import json
import socket
import subprocess

import pytest

from euchre_qt.cli.main import main
from net.discovery import mdns
from tests.seeding import build_program_command
from tools.lan import PROGRAM_COMMAND, ProgramProcess

SOLO = "solo --headless --autoplay normal --pace instant --json"


def test_solo_prints_each_hand_and_each_game(capsys):
    assert main(f"{SOLO} --games 2 --level EASY --rule Deals=3 --rule joker=Yes".split()) == 0
    events = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert events[0] == {"event": "seated", "seat": 0}
    game_over_indices = [index for index, event in enumerate(events) if event["event"] == "game_over"]
    assert len(game_over_indices) == 2
    for start, end in zip([0, game_over_indices[0]], game_over_indices, strict=True):
        assert [event["number"] for event in events[start + 1 : end]] in ([1, 2, 3], [1, 2, 3, 4])
        assert events[end]["score"] == events[end - 1]["score"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("solo --headless", "--autoplay"),
        (f"{SOLO} --rule trumps=on", "The rules are: target,"),
        (f"{SOLO} --rule target=22", "1 to 21"),
        (f"{SOLO} --rule deals=5 --rule target=10", "deals cannot be played with target"),
        (f"{SOLO} --resume", "no unfinished solo game"),
        (f"{SOLO} --clock soon", "whole number"),
        ("host --headless --pin 12", "four digits"),
        ("host --headless --pin 1234 --open", "not allowed with"),
        ("host --headless --interface home", "not an IP address"),
        ("join 127.0.0.300 --headless --autoplay easy", "is not an address"),
        ("shuffle", "invalid choice"),
    ],
)
def test_launch_fails_with_one_line_error(arguments, cause):
    result = subprocess.run(
        [*PROGRAM_COMMAND, *arguments.split()], capture_output=True, encoding="utf-8", check=False
    )
    (line,) = result.stderr.splitlines()
    assert result.returncode
    assert cause in line


def test_launch_names_unusable_data_directory(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main([*SOLO.split(), "--data-dir", str(tmp_path / "file" / "data")]) == 1
    assert "games.sqlite cannot be used" in capsys.readouterr().err


def test_doctor_checks_given_address(capsys):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert main(["doctor", f"127.0.0.1:{unused.getsockname()[1]}"]) == 0
    assert "No table is open at 127.0.0.1" in capsys.readouterr().out


def test_doctor_and_tables_report_mdns_failure(monkeypatch, capsys):
    def raise_address_in_use(_):
        raise OSError("Address already in use")

    monkeypatch.setattr(mdns, "_open_zeroconf", raise_address_in_use)
    assert (main(["doctor"]), main(["tables"])) == (0, 1)
    output = capsys.readouterr()
    assert "UDP port 5353" in output.out
    assert "mDNS would not start" in output.err


def test_unattended_window_does_not_prompt_for_name():
    arguments = "host --port 0 --wait-for 0 --autoplay normal --pace instant --games 1 --rule target=1 --json"
    assert [
        event["event"]
        for event in ProgramProcess([*build_program_command(), *arguments.split()]).wait_for_exit()[-2:]
    ] == [
        "game_over",
        "scoresheet",
    ]
