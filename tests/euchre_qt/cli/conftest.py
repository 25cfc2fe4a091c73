import io
import sys

import pytest

from euchre_qt.cli.main import main


@pytest.fixture
def run_cli(monkeypatch, capsys):
    """Return a function that runs a command in this process and returns (exit status, stdout, stderr)."""

    def run_cli(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as exit_error:
            status = exit_error.code
        return status, *capsys.readouterr()

    return run_cli


@pytest.fixture
def run_cli_checked(run_cli):
    """Return a function that runs a command, asserts that it succeeds, and returns its output lines."""

    def run_cli_checked(command, *extra_arguments):
        status, out, err = run_cli(*command.split(), *extra_arguments)
        assert status == 0, err
        return out.splitlines()

    return run_cli_checked
