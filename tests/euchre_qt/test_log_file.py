import errno
import logging
import os
import re
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from filelock import FileLock

from engine.board import Phase
from engine.cards import Card, Suit
from euchre_qt import log_file
from euchre_qt.crash_log import log_crash
from euchre_qt.log_file import LogFileHandler, start_logging
from euchre_qt.session.config import PlayerSetup, SoloConfig
from euchre_qt.session.runner import Session
from tests.engine.support import deal_game, get_turn_view

logger = logging.getLogger("net.example")
TOKEN = "5ec2e7" * 8
SECRETS = [Card("Jd"), "7391", TOKEN, "Grandma Zoë", "::1%Grandma"]
SECRET_PATTERN = "Jd|PIN 7391|'7391'|5ec2e7|Grandma|DIAMONDS"


@pytest.fixture
def log_path(data_dir):
    return start_logging(data_dir).path


def read_messages(path):
    return re.findall(r"^\S+ \S+ \d+ (.*)", path.read_text("utf-8"), re.MULTILINE)


def catch_error(function):
    with pytest.raises(Exception) as caught:
        function()
    return caught.value


def test_session_logs_network_info_to_its_data_directory(data_dir, tmp_path):
    start_logging(tmp_path / "earlier")
    Session(PlayerSetup(data_dir, "Ann"), SoloConfig(), lambda report: None).close()
    logger.debug("Polling")
    logger.info("Peer %d at %s after %.1f s: %s", 3, "192.168.1.20", 2.5, Phase.PLAY)
    messages = read_messages(data_dir / "errors.log")
    assert [message for message in messages if "net.example" in message] == [
        "INFO net.example: Peer 3 at 192.168.1.20 after 2.5 s: PLAY"
    ]
    assert not (tmp_path / "earlier").exists()


@pytest.mark.parametrize("conversion", ["%s", "%r"])
def test_log_redacts_arguments(log_path, conversion):
    view = get_turn_view(deal_game({0: "Jd"}, "9h"))
    values = [*SECRETS, Suit.DIAMONDS, view, SECRETS, {"pin": "7391"}, TOKEN.encode(), KeyError(TOKEN)]
    for value in values:
        logger.info("PIN " + conversion, value)  # noqa: G003
    logger.info(KeyError(TOKEN))
    assert len(read_messages(log_path)) == len(values) + 1
    assert not re.search(SECRET_PATTERN, log_path.read_text("utf-8"))


def test_log_gives_equal_ids_equal_hashes(log_path):
    for member_id in (TOKEN, TOKEN, "f" * 16):
        logger.info("Member %s", member_id)
    first, second, third = read_messages(log_path)
    assert first == second != third


def test_log_keeps_only_location_of_library_record(log_path):
    logging.getLogger("asyncio").error(f"Exception in callback {SECRETS}")  # noqa: G004
    [message] = read_messages(log_path)
    assert re.fullmatch(r"ERROR asyncio: test_log_file.py, line \d+", message)


@pytest.mark.parametrize("secret", SECRETS)
def test_log_crash_redacts_whole_exception_chain(data_dir, secret):
    def raise_group():
        try:
            return {}[secret]
        except KeyError as error:
            error.add_note(f"PIN {secret}")
            members = [ValueError(f"PIN {secret}"), OSError(errno.ENOENT, "missing", secret)]
            raise ExceptionGroup(f"PIN {secret}", members) from error

    assert "(ExceptionGroup). Saved games are safe" in log_crash(data_dir, catch_error(raise_group))
    text = (data_dir / "errors.log").read_text("utf-8")
    assert all(part in text for part in ("in raise_group", "KeyError", "ValueError", "[Errno 2]"))
    assert not re.search(SECRET_PATTERN, text)


def test_log_rotates_and_keeps_one_backup(data_dir, monkeypatch):
    monkeypatch.setattr(log_file, "MAX_LOG_BYTES", 300)
    path = start_logging(data_dir).path
    for index in range(30):
        logger.info("Record %d", index)
    sizes = {file.name: file.stat().st_size for file in data_dir.glob("errors.log*")}
    assert sizes.keys() == {"errors.log", "errors.log.1"}
    assert max(sizes.values()) <= 310
    assert read_messages(path)[-1].endswith("Record 29")


def test_log_file_is_closed_between_records(log_path):
    logger.info("Record")
    assert log_path.exists()
    assert "errors.log" not in [Path(file.path).name for file in psutil.Process().open_files()]


def test_log_appends_when_file_cannot_be_renamed(data_dir, monkeypatch):
    def refuse_rename(*paths):
        raise PermissionError(errno.EACCES, "The file is being used by another process")

    monkeypatch.setattr(log_file, "MAX_LOG_BYTES", 100)
    monkeypatch.setattr(os, "rename", refuse_rename)
    path = start_logging(data_dir).path
    for index in range(5):
        logger.info("Record %d", index)
    assert len(read_messages(path)) == 5


WRITER_SCRIPT = """
import logging, pathlib, sys
from euchre_qt import log_file
log_file.MAX_LOG_BYTES = 15_000
log_file._LOCK_TIMEOUT_SECONDS = 60
log_file.start_logging(pathlib.Path(sys.argv[1]))
for index in range(200):
    logging.getLogger("net").info("Record %d %d", int(sys.argv[2]), index)
"""


def test_two_processes_lose_no_record_across_rotation(data_dir):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER_SCRIPT, data_dir, number]) for number in "01"]
    assert [writer.wait() for writer in writers] == [0, 0]
    messages = read_messages(data_dir / "errors.log.1") + read_messages(data_dir / "errors.log")
    expected = [f"INFO net: Record {number} {index}" for number in range(2) for index in range(200)]
    assert sorted(messages) == sorted(expected)


def test_log_drops_record_while_another_process_holds_lock(log_path, monkeypatch):
    monkeypatch.setattr(log_file, "_LOCK_TIMEOUT_SECONDS", 0)
    with FileLock(log_path.with_suffix(".lock")):
        logger.info("Dropped")
    logger.info("Written")
    assert read_messages(log_path) == ["INFO net.example: Written"]


def test_log_crash_reports_read_only_file(data_dir, monkeypatch, capsys):
    def refuse_open(handler):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(LogFileHandler, "_open", refuse_open)
    message = log_crash(data_dir, KeyError(TOKEN))
    assert message == f"Something went wrong (KeyError), and {data_dir / 'errors.log'} cannot be written."
    assert capsys.readouterr().err == ""


def test_log_crash_reports_unusable_directory(data_dir):
    data_dir.touch()
    assert log_crash(data_dir / "inner", KeyError(TOKEN)).endswith("cannot be written.")


@pytest.mark.skipif(sys.platform != "linux", reason="uses /dev/full")
def test_log_recovers_from_full_disk(data_dir, capsys):
    data_dir.mkdir()
    path = data_dir / "errors.log"
    path.symlink_to("/dev/full")
    assert log_crash(data_dir, KeyError(TOKEN)).endswith("cannot be written.")
    assert capsys.readouterr().err == ""
    path.unlink()
    logger.info("Written")
    assert read_messages(path) == ["INFO net.example: Written"]
