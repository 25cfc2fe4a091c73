"""The location of the data directory."""

import os
from pathlib import Path

from platformdirs import user_data_path


def get_default_data_dir() -> Path:
    override = os.environ.get("EUCHRE_QT_DATA_DIR")
    return Path(override) if override else user_data_path("euchre-qt", appauthor=False)
