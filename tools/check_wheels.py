"""Check that the README's two commands need no compiler on any system that the manual names.

Run: python tools/check_wheels.py
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PYPROJECT_PATH = Path(__file__).resolve().parent.parent / "pyproject.toml"
OLDEST_PYTHON = "3.11"
NEWEST_PYTHON = {
    "x86_64-pc-windows-msvc": "3.15",
    "aarch64-apple-darwin": "3.15",
    "x86_64-apple-darwin": "3.14",
    "x86_64-manylinux_2_34": "3.15",
    "aarch64-manylinux_2_39": "3.15",
}


def has_wheels(system: str, python_version: str) -> bool:
    resolve_command = [
        sys.executable,
        "-m",
        "uv",
        "pip",
        "compile",
        "--quiet",
        "--only-binary=:all:",
        "--extra=test",
    ]
    target_options = [f"--python-platform={system}", f"--python-version={python_version}"]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.4"}
    is_resolved = (
        subprocess.call(
            [*resolve_command, *target_options, PYPROJECT_PATH], env=environment, stdout=subprocess.DEVNULL
        )
        == 0
    )
    print(
        f"{system}, Python {python_version}: {'wheels for everything' if is_resolved else 'FAILED'}",
        flush=True,
    )
    return is_resolved


def main() -> int:
    with ThreadPoolExecutor() as pool:
        checks = [
            pool.submit(has_wheels, system, python)
            for system, newest in NEWEST_PYTHON.items()
            for python in (OLDEST_PYTHON, newest)
        ]
    return 0 if all(check.result() for check in checks) else 1


if __name__ == "__main__":
    sys.exit(main())
