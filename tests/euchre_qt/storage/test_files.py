import errno
import os
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import Mock

import pytest

from euchre_qt.storage.csv_export import save_csv
from euchre_qt.storage.files import CorruptDataError, StorageError
from euchre_qt.storage.game_files import save_game_file
from euchre_qt.storage.migrations import FORMAT_VERSION
from euchre_qt.storage.settings import Settings, load_settings, save_settings
from euchre_qt.storage.xlsx_export import save_xlsx

NEWER_VERSION = str(FORMAT_VERSION + 1)
EXPORTERS = {
    "egn": save_game_file,
    "csv": lambda path, text: save_csv(path, ("name",), [{"name": text}]),
    "xlsx": lambda path, text: save_xlsx(path, ("name",), [{"name": text}]),
}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX file modes and limits")


def test_write_succeeds_while_file_is_open_elsewhere(data_dir, monkeypatch):
    def raise_access_denied(*_):
        raise PermissionError(errno.EACCES, "Access is denied")

    save_settings(data_dir, Settings(player="A much longer name"))
    with (data_dir / "settings.json").open("rb"):
        if os.name != "nt":  # only Windows refuses
            monkeypatch.setattr(Path, "replace", raise_access_denied)
        save_settings(data_dir, Settings(player="Ann"))
    assert (load_settings(data_dir).player, len(list(data_dir.iterdir()))) == ("Ann", 1)


@pytest.mark.parametrize("version", [NEWER_VERSION, "NaN", "Infinity", "1.5", "true", '"2"', "null"])
def test_read_json_distinguishes_newer_version_from_invalid_version(tmp_path, version):
    (tmp_path / "settings.json").write_text(f'{{"format": {version}}}', "utf-8")
    with pytest.raises(
        StorageError, match="newer euchre-qt" if version == NEWER_VERSION else "is damaged"
    ) as raised:
        load_settings(tmp_path)
    assert isinstance(raised.value, CorruptDataError) == (version != NEWER_VERSION)


@contextmanager
def limit_file_size(byte_count):
    """Make the system fail any write past `byte_count`, as a full disk does."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (byte_count, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("file_type", EXPORTERS)
def test_export_keeps_existing_file_when_write_fails(tmp_path, file_type):
    path = tmp_path / "export"
    path.write_bytes(b"previous")
    with pytest.raises(StorageError, match="could not be saved"), limit_file_size(100):
        EXPORTERS[file_type](path, "x" * 1000)
    assert path.read_bytes() == b"previous"
    assert list(tmp_path.iterdir()) == [path]


def test_save_settings_rolls_back_failed_overwrite(data_dir, monkeypatch):
    save_settings(data_dir, Settings(player="Ann"))
    monkeypatch.setattr(Path, "replace", Mock(side_effect=PermissionError))
    monkeypatch.setattr(os, "fsync", Mock(side_effect=[None, OSError(errno.ENOSPC, "Disk full"), None]))
    with pytest.raises(StorageError, match="Disk full"):
        save_settings(data_dir, Settings(player="Bob"))
    assert load_settings(data_dir).player == "Ann"


@posix_only
def test_export_preserves_symlink_and_file_mode(tmp_path):
    target = tmp_path / "target.egn"
    target.touch(mode=0o600)
    link = tmp_path / "link.egn"
    link.symlink_to(target)
    save_game_file(link, "text")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"text", 0o600)


@posix_only
def test_export_writes_to_pipe_without_replacing_it(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save_game_file(pipe, "text")
        assert (reader.read(), pipe.is_fifo()) == (b"text", True)
