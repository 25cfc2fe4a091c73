"""On Linux, Qt aborts if a library or the display is missing. Detect both first and report the fix."""

import ctypes
import os
import sys
from collections.abc import Mapping
from typing import NamedTuple

from engine.errors import EuchreError


class PackageNames(NamedTuple):
    debian: str
    arch: str


# Libraries that Qt links but its wheels do not bundle. Qt loads them all anyway, so the check is free.
GUI_LIBRARIES = {
    "libEGL.so.1": PackageNames("libegl1", "libglvnd"),
    "libGL.so.1": PackageNames("libgl1", "libglvnd"),
    "libX11.so.6": PackageNames("libx11-6", "libx11"),
    "libdbus-1.so.3": PackageNames("libdbus-1-3", "dbus"),
    "libfontconfig.so.1": PackageNames("libfontconfig1", "fontconfig"),
    "libfreetype.so.6": PackageNames("libfreetype6", "freetype2"),
    "libglib-2.0.so.0": PackageNames("libglib2.0-0", "glib2"),
    "libgthread-2.0.so.0": PackageNames("libglib2.0-0", "glib2"),
    "libxkbcommon.so.0": PackageNames("libxkbcommon0", "libxkbcommon"),
    "libzstd.so.1": PackageNames("libzstd1", "zstd"),
}
PLATFORM_LIBRARIES = {
    "xcb": {
        "libX11-xcb.so.1": PackageNames("libx11-xcb1", "libx11"),
        "libxcb.so.1": PackageNames("libxcb1", "libxcb"),
        "libxcb-cursor.so.0": PackageNames("libxcb-cursor0", "xcb-util-cursor"),
        "libxcb-icccm.so.4": PackageNames("libxcb-icccm4", "xcb-util-wm"),
        "libxcb-image.so.0": PackageNames("libxcb-image0", "xcb-util-image"),
        "libxcb-keysyms.so.1": PackageNames("libxcb-keysyms1", "xcb-util-keysyms"),
        "libxcb-randr.so.0": PackageNames("libxcb-randr0", "libxcb"),
        "libxcb-render.so.0": PackageNames("libxcb-render0", "libxcb"),
        "libxcb-render-util.so.0": PackageNames("libxcb-render-util0", "xcb-util-renderutil"),
        "libxcb-shape.so.0": PackageNames("libxcb-shape0", "libxcb"),
        "libxcb-shm.so.0": PackageNames("libxcb-shm0", "libxcb"),
        "libxcb-sync.so.1": PackageNames("libxcb-sync1", "libxcb"),
        "libxcb-util.so.1": PackageNames("libxcb-util1", "xcb-util"),
        "libxcb-xfixes.so.0": PackageNames("libxcb-xfixes0", "libxcb"),
        "libxcb-xkb.so.1": PackageNames("libxcb-xkb1", "libxcb"),
        "libxkbcommon-x11.so.0": PackageNames("libxkbcommon-x11-0", "libxkbcommon-x11"),
    },
    "wayland": {
        "libwayland-client.so.0": PackageNames("libwayland-client0", "wayland"),
        "libwayland-cursor.so.0": PackageNames("libwayland-cursor0", "wayland"),
    },
}
_DISPLAY_VARIABLES = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
_HEADLESS_ADVICE = "Run euchre-qt from a desktop, or give solo, host or join the option --headless."


def check_qt() -> None:
    """Raise EuchreError unless one of the platform plugins that Qt will try is usable."""
    if sys.platform == "linux":
        problems = []
        for platform in _list_platforms():
            problems.append(_find_platform_problem(platform))
            if not problems[-1]:
                return
        raise EuchreError(
            problems[-1] if problems else f"There is no display for the window. {_HEADLESS_ADVICE}"
        )


def get_install_command(missing: Mapping[str, PackageNames], os_release: Mapping[str, str]) -> str | None:
    """Return the command that installs `missing`, or None if `os_release` names an unknown distribution."""
    family = f"{os_release.get('ID', '')} {os_release.get('ID_LIKE', '')}".split()
    rpm_capabilities = " ".join(f"'{library}()(64bit)'" for library in missing)  # RPM resolves the package
    debian, arch = (" ".join(sorted(set(names))) for names in zip(*missing.values(), strict=True))
    commands = {
        "debian": f"sudo apt install {debian}",
        "ubuntu": f"sudo apt install {debian}",
        "fedora": f"sudo dnf install {rpm_capabilities}",
        "suse": f"sudo zypper install {rpm_capabilities}",
        "arch": f"sudo pacman -S {arch}",
    }
    return next((commands[name] for name in family if name in commands), None)


def _list_platforms() -> list[str]:
    if configured := os.environ.get("QT_QPA_PLATFORM"):
        return [entry.partition(":")[0].lower() for entry in configured.split(";")]
    return [platform for platform, variable in _DISPLAY_VARIABLES.items() if os.environ.get(variable)]


def _find_platform_problem(platform: str) -> str | None:
    required = GUI_LIBRARIES | PLATFORM_LIBRARIES.get(platform, {})
    if missing := {
        library: packages for library, packages in required.items() if not _can_load_library(library)
    }:
        command = get_install_command(missing, _read_os_release())
        advice = f"To install what is missing, run: {command}" if command else "Use your package manager."
        return f"The window needs {', '.join(missing)}, which this system lacks. {advice}"
    if platform in _DISPLAY_VARIABLES and not _can_connect_to_display(platform):
        variable = _DISPLAY_VARIABLES[platform]
        return f"The display does not answer ({variable}={os.environ.get(variable, '')}). {_HEADLESS_ADVICE}"
    return None


def _can_load_library(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError as error:
        return library not in str(error)  # otherwise it exists, and one of its dependencies is missing
    return True


def _read_os_release() -> Mapping[str, str]:
    from platform import freedesktop_os_release  # noqa: PLC0415 (it would slow every launch)

    try:
        return freedesktop_os_release()
    except OSError:
        return {}


def _can_connect_to_display(platform: str) -> bool:
    """The connection is left open, because an X server resets when its last client disconnects."""
    if platform == "wayland":
        connect = ctypes.CDLL("libwayland-client.so.0").wl_display_connect
        connect.restype = ctypes.c_void_p
        return connect(None) is not None
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))
