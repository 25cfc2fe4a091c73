import runpy
from pathlib import Path

import msgpack
from PySide6 import QtCore

import engine

ROOT = Path(__file__).parents[2]
write_notices = runpy.run_path(str(ROOT / "packaging" / "notices.py"))["write_notices"]


def test_notices_list_exactly_the_bundled_libraries(tmp_path):
    unknown_library = Path(ROOT.anchor, "elsewhere", "libunknown.so.1")
    sources = [Path(module.__file__) for module in (msgpack, QtCore, engine)]
    write_notices([*sources, unknown_library], tmp_path)
    table = (tmp_path / "NOTICES.txt").read_text("utf-8").partition("In this build")[2]
    rows = [row.strip("| ").split(" | ") for row in table.splitlines()[4:]]
    assert {name: licence for name, _, licence in rows} == {
        "libunknown.so.1": "unknown",
        "msgpack": "Apache-2.0",
        "PySide6_Essentials": "LGPL-3.0-only",
    }
    assert "Apache License" in (tmp_path / "licences" / "msgpack.txt").read_text("utf-8")
    assert "LESSER" in (tmp_path / "licences" / "PySide6_Essentials.txt").read_text("utf-8")
