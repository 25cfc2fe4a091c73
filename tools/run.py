"""Create the virtual environment on first use, then start the game.

`test` runs the tests instead, and `package` builds the self-contained app.
Other arguments are passed to the game: run.py solo --level hard
"""

import os
import platform
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV_DIR = ROOT / ".venv"
PYTHON = VENV_DIR / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install_dependencies(extras: str) -> None:
    project_bytes = (ROOT / "pyproject.toml").read_bytes()
    stamp_path = VENV_DIR / f"installed{extras}"
    if stamp_path.exists() and stamp_path.read_bytes() == project_bytes:
        return
    print("Setting up. This takes a minute, once.", file=sys.stderr, flush=True)
    if not (VENV_DIR / "created").exists():
        venv.create(VENV_DIR, with_pip=True, symlinks=os.name != "nt")  # on Debian it names a missing package
        (VENV_DIR / "created").touch()
    # Most PCs have no compiler, so prefer an older wheel to a newer source distribution.
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT):
        system = f"Python {platform.python_version()} on {platform.platform()}"
        sys.exit(f"\nThe libraries could not be installed for {system}. pip gives its reason above.")
    stamp_path.write_bytes(project_bytes)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must run on an older Python to report it)
        sys.exit("euchre-qt needs Python 3.11 or later, from python.org.")
    if arguments[:1] == ["test"]:
        install_dependencies("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", "--numprocesses=3", *arguments[1:]], cwd=ROOT)
    if arguments == ["package"]:
        install_dependencies("[package]")
        return subprocess.call([PYTHON, ROOT / "packaging" / "build.py"])
    install_dependencies("")
    return subprocess.call([PYTHON, "-m", "euchre_qt", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
