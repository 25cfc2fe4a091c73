import os
import platform
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a Linux shell script")

LAUNCHER = Path(__file__).parents[2] / "packaging" / "linux" / "euchre-qt"


def run_launcher(directory, required_glibc):
    """Run the launcher through a symlink, as add-to-menu.sh installs it. The app prints its arguments."""
    app = directory / "My apps"
    app.mkdir()
    scripts = {
        app / "euchre-qt": LAUNCHER.read_text().replace("@GLIBC@", required_glibc),
        app / "euchre-qt.bin": '#!/bin/sh\nprintf "[%s]" "$@"',
        directory / "notify-send": '#!/bin/sh\necho "shown: $2"',
    }
    for file, text in scripts.items():
        file.write_text(text)
        file.chmod(0o755)
    (directory / "link").symlink_to(app / "euchre-qt")
    environment = os.environ | {"PATH": f"{directory}:{os.environ['PATH']}"}
    command = [directory / "link", "join", "St. Ives"]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("required_glibc", ["2.9", platform.libc_ver()[1]])
def test_launcher_starts_app_on_supported_glibc(tmp_path, required_glibc):
    assert run_launcher(tmp_path, required_glibc).stdout == "[join][St. Ives]"


def test_launcher_reports_old_glibc(tmp_path):
    result = run_launcher(tmp_path, "2.100")
    assert result.returncode == 1
    assert "needs glibc 2.100 or later" in result.stderr
    assert result.stdout.startswith("shown: This Linux is too old")
