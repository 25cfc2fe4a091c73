"""Tests of the `history`, `export`, `replay` and `review` commands."""

import json
import subprocess
import sys

from engine.record import Player
from tests.engine.egn.files import build_deal, build_document, build_euchred_loner_deal
from tools.drivers.stored_data import SAMPLE_PLAYERS, get_finished_game, store_game


def test_history_lists_stored_games(run_cli, data_dir):
    assert run_cli("history", "--json") == (0, "[]\n", "")
    assert run_cli("history")[1] == "No games are stored yet.\n"
    store_game(data_dir, "a")
    store_game(data_dir, "b", hand_count=0, undone=True, players=(Player("Al\x1b[2J"), *SAMPLE_PLAYERS[1:]))
    listed = [
        (game["id"], game["score"], game["finished"]) for game in json.loads(run_cli("history", "--json")[1])
    ]
    assert listed == [(1, list(get_finished_game()[1].score), True), (2, [0, 0], False)]
    assert run_cli("history")[1].endswith("Al [2J and Otto 0, Mabel and June 0  (unfinished, undo)\n")


def test_export_replays_to_same_score(run_cli, data_dir, tmp_path):
    store_game(data_dir, "a", players=(Player("Zoë 🂡"), *SAMPLE_PLAYERS[1:]))
    assert run_cli("export", 1, tmp_path / "a.egn")[0] == 0
    replayed = json.loads(run_cli("replay", tmp_path / "a.egn", "--json")[1])
    game = get_finished_game()[1]
    assert (replayed["score"], len(replayed["hands"])) == (list(game.score), game.hands_scored)
    assert "Zoë 🂡" in (tmp_path / "a.egn").read_text(encoding="utf-8")
    assert "Better: " in (tmp_path / "a.egn").read_text(encoding="utf-8")


def test_review_prints_verdicts_without_qt(tmp_path):
    (tmp_path / "a.egn").write_text(json.dumps(build_document(build_euchred_loner_deal())))
    program = (
        "import sys; sys.modules['PySide6'] = None; from euchre_qt.cli.main import main; sys.exit(main())"
    )
    out = subprocess.check_output([sys.executable, "-c", program, "review", tmp_path / "a.egn", "--json"])
    _, call, *rest = json.loads(out)["decisions"]
    assert (call["hand"], call["seat"], call["played"], call["best"]) == (1, 1, "h alone", "pass")
    assert 0.01 < call["loss"] < 0.5
    assert "order it up alone" in call["reason"]
    assert all(decision["loss"] == 0 for decision in rest if decision["played"] == decision["best"])


def test_replay_lists_scored_hands_and_writes_warnings_to_stderr(run_cli, tmp_path):
    (tmp_path / "a.egn").write_text(
        json.dumps(build_document(build_deal(tricks="Jh"), build_deal(), build_deal(tricks="Jh")))
    )
    _, out, err = run_cli("replay", tmp_path / "a.egn", "--json")
    hand = {"maker": 0, "trump": "h", "alone": False, "points": [1, 0]}
    assert json.loads(out) == {"score": [1, 0], "hands": [hand]}
    assert "stops short" in err


def test_file_commands_fail_with_one_line_error(run_cli, data_dir, tmp_path):
    store_game(data_dir, "a", hand_count=1)
    (tmp_path / "bad.egn").write_text(json.dumps(build_document(build_deal(tricks="Jh Jh"))))
    (tmp_path / "old.egn").write_text("existing content")
    for arguments, cause in [
        (("export", 7, tmp_path / "old.egn"), "There is no game 7"),
        (("export", 1, tmp_path / "nowhere" / "a.egn"), "a.egn could not be saved"),
        (("review", tmp_path / "absent.egn"), "absent.egn could not be read"),
        (("replay", tmp_path / "absent.egn", "--json"), "absent.egn could not be read"),
        (
            ("replay", tmp_path / "bad.egn", "--json"),
            "bad.egn cannot be opened. Deal 1 (dealNumber 0): Bo plays Jh",
        ),
    ]:
        status, out, err = run_cli(*arguments)
        assert (status, out, err.count("\n")) == (1, "", 1)
        assert cause in err
    assert (tmp_path / "old.egn").read_text() == "existing content"
