import sys

import pytest

from tools import run


def test_install_failure_shows_pip_error_and_is_retried(tmp_path, monkeypatch, capfd):
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / "created").touch()
    (tmp_path / "pip.py").write_text("raise SystemExit('No matching distribution found for zeroconf')")
    for name, value in (("ROOT", tmp_path), ("VENV_DIR", tmp_path), ("PYTHON", sys.executable)):
        monkeypatch.setattr(run, name, value)
    for _ in range(2):
        with pytest.raises(SystemExit, match=r"for Python 3\.\d+\.\d+ on .*pip gives its reason above"):
            run.install_dependencies("")
        assert "No matching distribution found for zeroconf" in capfd.readouterr().err
