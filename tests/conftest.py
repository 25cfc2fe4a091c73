import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from engine.errors import EuchreError
from euchre_qt.ui.qt_check import check_qt

pytest_plugins = ["tests.seeding"]

# Set before Qt or the product loads, and inherited by every process that a test starts.
os.environ["EUCHRE_QT_INTERFACE"] = "127.0.0.1"
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # where the offscreen platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))

try:
    check_qt()
except EuchreError as missing:
    raise SystemExit(str(missing)) from None

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def qapp_args():
    from euchre_qt.ui.window import APPLICATION_ARGUMENTS  # noqa: PLC0415 (only after check_qt)

    return APPLICATION_ARGUMENTS


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """Isolate every test from the real user's settings and games."""
    directory = tmp_path / "data"
    monkeypatch.setenv("EUCHRE_QT_DATA_DIR", str(directory))
    return directory


@pytest.fixture(autouse=True)
def main_thread_gc():
    """Collect garbage only on this thread, as the product does: no other thread may free a Qt object."""
    gc.disable()
    yield
    gc.collect(1)
