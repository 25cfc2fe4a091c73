import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import PySide6
import pytest

from engine.errors import EuchreError
from euchre_qt.ui import qt_check
from euchre_qt.ui.qt_check import (
    GUI_LIBRARIES,
    PLATFORM_LIBRARIES,
    PackageNames,
    check_qt,
    get_install_command,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux is checked")

MISSING = {
    "libEGL.so.1": GUI_LIBRARIES["libEGL.so.1"],
    "libxcb-cursor.so.0": PLATFORM_LIBRARIES["xcb"]["libxcb-cursor.so.0"],
}


@pytest.mark.parametrize(
    ("release", "command"),
    [
        ({"ID": "debian"}, "sudo apt install libegl1 libxcb-cursor0"),
        ({"ID": "linuxmint", "ID_LIKE": "ubuntu"}, "sudo apt install libegl1 libxcb-cursor0"),
        ({"ID": "manjaro", "ID_LIKE": "arch"}, "sudo pacman -S libglvnd xcb-util-cursor"),
        (
            {"ID": "rocky", "ID_LIKE": "rhel centos fedora"},
            "sudo dnf install 'libEGL.so.1()(64bit)' 'libxcb-cursor.so.0()(64bit)'",
        ),
        (
            {"ID": "opensuse-leap", "ID_LIKE": "suse opensuse"},
            "sudo zypper install 'libEGL.so.1()(64bit)' 'libxcb-cursor.so.0()(64bit)'",
        ),
        ({}, None),
    ],
)
def test_install_command_matches_distribution(release, command):
    assert get_install_command(MISSING, release) == command


def test_check_qt_names_missing_library_and_package(monkeypatch):
    monkeypatch.setitem(PLATFORM_LIBRARIES, "xcb", {"libabsent.so.7": PackageNames("libabsent7", "absent")})
    monkeypatch.setattr(qt_check, "_read_os_release", lambda: {"ID": "ubuntu"})
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    with pytest.raises(EuchreError, match=r"needs libabsent\.so\.7.*sudo apt install libabsent7$"):
        check_qt()


def test_check_qt_accepts_one_working_platform(monkeypatch):
    monkeypatch.setitem(PLATFORM_LIBRARIES, "xcb", {"libabsent.so.7": PackageNames("libabsent7", "absent")})
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb;offscreen")
    assert check_qt() is None


def test_check_qt_names_unreachable_display(monkeypatch, tmp_path):
    monkeypatch.setitem(PLATFORM_LIBRARIES, "xcb", {})
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "no display")
    with pytest.raises(EuchreError, match=r"does not answer \(DISPLAY=no display\)"):
        check_qt()


def test_program_reports_missing_display_in_one_line():
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    result = subprocess.run(
        [sys.executable, "-m", "euchre_qt"], env=environment, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert re.fullmatch(r"euchre-qt: There is no display.*--headless\.\n", result.stderr)


@pytest.mark.skipif(not shutil.which("readelf"), reason="needs readelf")
@pytest.mark.parametrize("platform", PLATFORM_LIBRARIES)
def test_library_list_covers_qt_dependencies(platform):
    qt = Path(PySide6.__file__).parent / "Qt"
    files = [*(qt / "plugins/platforms").glob(f"libq{platform}.so")]
    needed = set()
    for file in files:
        dynamic = subprocess.check_output(["readelf", "-d", file], text=True)
        for name in set(re.findall(r"NEEDED.*\[(.*)\]", dynamic)) - needed:
            needed.add(name)
            files += (qt / "lib").glob(name)
    base_libraries = re.compile(r"lib(c|m|dl|rt|z|pthread|gcc_s|stdc\+\+)\.so|ld-linux")
    from_system = {
        name for name in needed if not (qt / "lib" / name).exists() and not base_libraries.match(name)
    }
    assert from_system <= {*GUI_LIBRARIES, *PLATFORM_LIBRARIES[platform]}
