from threading import Event

from euchre_qt.storage import database
from euchre_qt.storage.database import needs_upgrade
from euchre_qt.storage.files import StorageError
from tests.euchre_qt.storage.samples import copy_sample_directory


def test_migration_shows_progress_and_then_lists_old_games(
    clipping_detector, launch_window, tmp_path, monkeypatch
):
    screen_checked = Event()
    upgrade = database.migrate_database
    monkeypatch.setattr(database, "migrate_database", lambda *args: (screen_checked.wait(15), upgrade(*args)))
    sample_directory = copy_sample_directory(1, tmp_path / "pc")
    player = launch_window(directory=sample_directory)
    player.wait_for_text("Updating your record book")
    assert not clipping_detector.find_faults(player.window)
    screen_checked.set()
    player.wait_for_text("Your solo game")
    assert not needs_upgrade(sample_directory)


def test_failed_migration_shows_error_and_start_screen(launch_window, tmp_path, monkeypatch):
    def raise_disk_full(db, version, data_dir):
        raise StorageError("The disk is full.")

    monkeypatch.setattr(database, "migrate_database", raise_disk_full)
    player = launch_window(directory=copy_sample_directory(1, tmp_path / "pc"))
    player.wait_for_text("The disk is full.")
    player.click_button("OK")
    assert player.find_button("Play solo")
