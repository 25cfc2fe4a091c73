"""Build the self-contained app into dist/, as a single distributable file.

PyInstaller builds a directory from euchre-qt.spec, and this script packages it for the platform.
`--step` is for tools/wine/run, which freezes under Wine and packages on Linux.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from euchre_qt import __version__

PACKAGING_DIR = Path(__file__).resolve().parent
ROOT = PACKAGING_DIR.parent
DIST = ROOT / "dist"
MAX_MEGABYTES = {"win32": 50, "darwin": 90, "linux": 90}


def run_command(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def get_work_directory(system: str) -> Path:
    return ROOT / "build" / system


def get_dist_directory(system: str) -> Path:
    """Return PyInstaller's output directory. Windows has its own, so that a Linux build can coexist."""
    return DIST / "windows" if system == "win32" else DIST


def add_notices(system: str, directory: Path) -> None:
    shutil.copytree(get_work_directory(system) / "euchre-qt" / "notices", directory, dirs_exist_ok=True)


def freeze_app() -> None:
    path_options = (
        f"--distpath={get_dist_directory(sys.platform)}",
        f"--workpath={get_work_directory(sys.platform)}",
    )
    pyinstaller = (sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN")
    run_command(*pyinstaller, *path_options, PACKAGING_DIR / "euchre-qt.spec")


def build_linux_archive() -> Path:
    directory = DIST / "euchre-qt"
    add_notices("linux", directory)
    shutil.copytree(PACKAGING_DIR / "linux", directory, dirs_exist_ok=True)
    shutil.copy(PACKAGING_DIR / "icons" / "euchre-qt.png", directory / "desktop")
    launcher = directory / "euchre-qt"
    launcher.write_text(launcher.read_text("utf-8").replace("@GLIBC@", platform.libc_ver()[1]), "utf-8")
    name = f"euchre-qt-{__version__}-linux-{platform.machine()}"
    return Path(shutil.make_archive(str(DIST / name), "xztar", DIST, directory.name))


def build_windows_installer() -> Path:
    directory = get_dist_directory("win32") / "euchre-qt"
    installer = DIST / f"euchre-qt-{__version__}-windows-amd64.exe"
    add_notices("win32", directory)
    compiler = shutil.which("makensis") or Path(os.environ["PROGRAMFILES(X86)"], "NSIS", "makensis.exe")
    definitions = (f"-DVERSION={__version__}", f"-DAPP_DIRECTORY={directory}", f"-DINSTALLER={installer}")
    run_command(compiler, "-V2", "-WX", *definitions, PACKAGING_DIR / "windows" / "installer.nsi")
    return installer


def build_macos_image() -> Path:
    staging_directory = get_work_directory("darwin") / "disk"
    image = DIST / f"euchre-qt-{__version__}-darwin-{platform.machine()}.dmg"
    shutil.rmtree(staging_directory, ignore_errors=True)
    shutil.copytree(DIST / "Euchre.app", staging_directory / "Euchre.app", symlinks=True)
    (staging_directory / "Applications").symlink_to("/Applications")
    add_notices("darwin", staging_directory)
    run_command(
        "hdiutil",
        "create",
        "-ov",
        "-volname",
        "Euchre",
        "-format",
        "ULMO",
        "-srcfolder",
        staging_directory,
        image,
    )
    return image


def build_package(system: str) -> None:
    package_path = {
        "win32": build_windows_installer,
        "darwin": build_macos_image,
        "linux": build_linux_archive,
    }[system]()
    megabytes = package_path.stat().st_size / 1e6
    print(f"{package_path}: {megabytes:.1f} MB")
    if megabytes > MAX_MEGABYTES[system]:
        sys.exit(f"{package_path.name} exceeds the size limit of {MAX_MEGABYTES[system]} MB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--step", choices=("freeze", "wrap-for-windows"))
    match parser.parse_args().step:
        case "freeze":
            freeze_app()
        case "wrap-for-windows":
            build_package("win32")
        case None:
            freeze_app()
            build_package(sys.platform)


if __name__ == "__main__":
    main()
