"""The sample data directories, as released versions wrote them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from euchre_qt.storage.database import get_database_path


def copy_sample_directory(format_version, destination):
    """Copy the data directory written in `format_version` to `destination`, and return that path."""
    shutil.copytree(Path(__file__).with_name(f"format-{format_version}"), destination)
    with closing(sqlite3.connect(get_database_path(destination))) as db:
        db.executescript((destination / "games.sql").read_text("utf-8"))
    return destination
