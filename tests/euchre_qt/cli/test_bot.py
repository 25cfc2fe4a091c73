import json
import subprocess
import sys

import pytest

LAYDOWN = {"hand": ["Js", "Jc", "As", "Qs", "Ad"], "legal": ["pass", "s", "s alone"], "target": None}
LINE = json.dumps({"seat": 1, "dealer": 0, "upcard": "Ks", "calls": [], "plays": []} | LAYDOWN).encode()


def test_bot_ignores_bom_line_endings_and_blank_lines(run_cli):
    raw_input = b"\xef\xbb\xbf" + LINE + b"\r\n\r\n  \n" + LINE
    assert run_cli("bot", " Normal", stdin=raw_input) == (0, "s alone\ns alone\n", "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"hello", "It is not valid JSON."),
        (b"[" * 4000, "It is not valid JSON."),
        (b"[]", "It must be a JSON object"),
        (b"{}", "seat is missing."),
        (b"\xff\xfe{", "It is not UTF-8 text."),
        (b" " * 100_000 + LINE, "It is longer than 4096 bytes."),
    ],
    ids=["text", "nested", "list", "empty", "bytes", "long"],
)
def test_bot_exits_with_one_line_error_on_invalid_input(run_cli, line, cause):
    status, out, err = run_cli("bot", "normal", stdin=LINE + b"\n" + line + b"\n" + LINE)
    assert (status, out) == (1, "s alone\n")
    assert err.startswith(f"euchre-qt: Line 2: {cause}")
    assert err.count("\n") == 1


def test_bot_imports_neither_qt_nor_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "euchre_qt", "bot", "normal"]
    result = subprocess.run(command, input=LINE, capture_output=True, check=True)
    assert result.stdout.strip() == b"s alone"
    assert b"engine.bots.protocol" in result.stderr
    assert b"PySide6" not in result.stderr
    assert b"numpy" not in result.stderr
