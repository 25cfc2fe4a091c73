"""Run Python with a real window system, at 1920 by 1080."""

import json
import os
import shutil
import subprocess
import sys
from typing import Any


def run_on_screen(data_dir: str, *arguments: str, **variables: str) -> Any:
    """Run Python with `arguments`, and return the JSON that it prints."""
    display = ["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24"] if shutil.which("xvfb-run") else []
    environment = (
        os.environ | {"EUCHRE_QT_DATA_DIR": data_dir, "EUCHRE_QT_INTERFACE": "127.0.0.1"} | variables
    )
    environment.pop("QT_QPA_PLATFORM", None)
    return json.loads(subprocess.check_output([*display, sys.executable, *arguments], env=environment))
