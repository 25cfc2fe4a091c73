import json
import os
import shlex
import subprocess
import sys

import pytest


def build_python_command(*arguments):
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([sys.executable, *arguments])


@pytest.fixture
def run_arena(run_cli_checked):
    def run_arena(side_a, side_b, options=""):
        report = json.loads(*run_cli_checked(f"arena --json --jobs 1 --pairs 20 {options}", side_a, side_b))
        return report["mean"], report["se"]

    return run_arena


@pytest.mark.parametrize(("mode", "expected_mean"), [("team", 0), ("seat", 0), ("games", 0.5)])
def test_arena_ties_equal_bots_with_zero_error(run_arena, mode, expected_mean):
    assert run_arena("normal", "Normal", f"--mode {mode} --pairs 5") == (expected_mean, 0)


def test_arena_negates_result_when_sides_swap(run_arena):
    mean, error = run_arena("normal", "easy", "--pairs 300")
    assert mean > 3 * error > 0
    assert run_arena("easy", "normal", "--pairs 300") == (-mean, error)


def test_arena_result_depends_on_seed_and_rules(run_arena):
    options = ("", "--seed 2", "--rule deck=32 --rule joker=ON")
    assert len({run_arena("normal", "easy", option) for option in options}) == 3


def test_arena_scores_parallel_external_bot_like_builtin_level(run_arena):
    command = build_python_command("-m", "euchre_qt", "bot", "normal")
    assert run_arena(command, "easy", "--jobs 2") == run_arena("normal", "easy")


@pytest.mark.parametrize(
    ("script", "options", "report"),
    [
        ("import time; time.sleep(60)", "--timeout 1 --jobs 1", "hung: it gave no answer in 1 s"),
        ("input(); exit('no weights')", "--jobs 1", "died with exit status 1, saying: no weights"),
        ("input(); print('fold')", "--jobs 2", "played illegally: it answered 'fold'"),
        ("input(); print('x' * 10**7)", "--jobs 1", "played illegally: it answered 'xxx"),
        ("pass", "--rule joker=on", "cannot play joker=on"),
    ],
)
def test_arena_reports_failing_external_bot_by_name(run_cli, script, options, report):
    command = build_python_command("-c", script)
    status, _, message = run_cli("arena", "normal", command, *options.split())
    assert status == 1
    assert f'"{command}" {report}' in message
    assert message.count("\n") == 1


def test_arena_lists_levels_for_mistyped_level(run_cli):
    status, _, message = run_cli("arena", "hrad", "easy", "--jobs", "1")
    assert status == 1
    assert '"hrad" could not be started' in message
    assert "easy, normal, steady, hard" in message
