"""The entry point of the self-contained app."""

import multiprocessing
import os
import sys

from euchre_qt.cli.main import main


def restore_library_path() -> None:
    """Restore the user's LD_LIBRARY_PATH, so that child programs do not load the bundled libraries.

    The dynamic loader has already read the value that PyInstaller's bootloader set.
    """
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original_path := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original_path
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # a worker's bootloader then sets the path itself


if __name__ == "__main__":
    if sys.platform == "linux":
        restore_library_path()
    multiprocessing.freeze_support()  # the Hard bot's worker and the arena start this same program
    sys.exit(main())
