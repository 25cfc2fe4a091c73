"""Write the licence notices for the files that a build actually contains."""

import json
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, distributions
from pathlib import Path

PACKAGING_DIR = Path(__file__).resolve().parent
ROOT = PACKAGING_DIR.parent
_SEE_LICENCE_FILE = "see its file"
_LICENCE_FILES = ("LICEN", "COPYING", "NOTICE")
# Qt's wheels hold only its commercial terms, and the app uses it under the LGPL.
_QT_WHEELS = ("pyside6_essentials", "shiboken6")


@dataclass(frozen=True)
class Library:
    name: str
    version: str
    licence: str
    licence_paths: tuple[Path, ...]


def _describe_wheel(wheel: Distribution) -> Library:
    if wheel.name.lower() in _QT_WHEELS:
        return Library(
            wheel.name, wheel.version, "LGPL-3.0-only", (PACKAGING_DIR / "licences" / "LGPL-3.0.txt",)
        )
    licence_paths = tuple(
        Path(str(file.locate()))
        for file in wheel.files or []
        if file.parts[0].endswith(".dist-info")
        and ("licenses" in file.parts or file.name.upper().startswith(_LICENCE_FILES))
    )
    declared_licence = (
        wheel.metadata.get("License-Expression") or wheel.metadata.get("License") or _SEE_LICENCE_FILE
    )
    return Library(
        wheel.name,
        wheel.version,
        _SEE_LICENCE_FILE if "\n" in declared_licence else declared_licence,
        licence_paths,
    )


def _iter_wheel_files() -> Iterator[tuple[Path, Library]]:
    for wheel in distributions():
        library = _describe_wheel(wheel)
        for file in wheel.files or []:
            yield Path(str(file.locate())), library


def _iter_conda_files() -> Iterator[tuple[Path, Library]]:
    """Yield the files of conda-forge packages, which supply Python and its libraries under Wine."""
    for record in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        package = json.loads(record.read_text("utf-8"))
        directory = Path(package["extracted_package_dir"], "info", "licenses")
        licence_paths = tuple(sorted(file for file in directory.rglob("*") if file.is_file()))
        library = Library(package["name"], package["version"], package["license"], licence_paths)
        for file in package["files"]:
            yield Path(sys.base_prefix, file), library


def _describe_python() -> Library:
    licence_directory = sys.base_prefix if sys.platform == "win32" else sysconfig.get_path("stdlib")
    return Library("python", sys.version.split()[0], "PSF-2.0", (Path(licence_directory, "LICENSE.txt"),))


def _describe_system_library(file: Path) -> Library:
    if shutil.which("dpkg"):
        result = subprocess.run(["dpkg", "--search", f"*/{file.name}"], capture_output=True, text=True)
        if package := result.stdout.partition(":")[0]:
            return Library(package, "", _SEE_LICENCE_FILE, (Path("/usr/share/doc", package, "copyright"),))
    return Library(file.name, "", "unknown", ())


def find_libraries(sources: Iterable[Path]) -> list[Library]:
    owners = dict(_iter_conda_files()) | dict(_iter_wheel_files())
    libraries = set()
    for file in sources:
        if file in owners:
            libraries.add(owners[file])
        elif file.is_relative_to(sys.base_prefix) and sys.base_prefix != "/usr":  # /usr has system files too
            libraries.add(_describe_python())
        elif not file.is_relative_to(ROOT):
            libraries.add(_describe_system_library(file))
    return sorted(libraries, key=lambda library: library.name.lower())


def write_notices(sources: Iterable[Path], output_directory: Path) -> None:
    shutil.rmtree(output_directory, ignore_errors=True)
    licences = shutil.copytree(PACKAGING_DIR / "licences", output_directory / "licences")
    shutil.copy(ROOT / "LICENSE", output_directory / "LICENSE.txt")
    rows = ["", "## In this build", "", "| library | version | licence |", "| --- | --- | --- |"]
    for library in find_libraries(sources):
        rows.append(f"| {library.name} | {library.version} | {library.licence} |")
        if text := b"\n\n".join(file.read_bytes() for file in library.licence_paths):
            (licences / f"{library.name}.txt").write_bytes(text)
    introduction = (PACKAGING_DIR / "NOTICES.md").read_text("utf-8")
    (output_directory / "NOTICES.txt").write_text(introduction + "\n".join(rows) + "\n", "utf-8")
