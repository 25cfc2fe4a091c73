import re
import subprocess
import sys
from datetime import date
from pathlib import Path
from random import SystemRandom

from euchre_qt.environment import get_default_environment, set_default_environment
from tests.seeded_program import create_seeded_environment
from tests.seeding import build_program_command

ROOT = Path(__file__).parents[1]
FAILING_TEST = """
from euchre_qt.environment import get_default_environment

def test_failure():
    environment = get_default_environment()
    raise ValueError(f"drew {environment.create_rng().getrandbits(64)} on {environment.get_today()}")
"""


def run_python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True).stdout


def test_default_environment_uses_system_randomness_and_the_system_date():
    script = (
        "from datetime import date; from euchre_qt.session.config import PlayerSetup as Setup;"
        "environment = Setup(None, 'Ann').environment;"
        "print(type(environment.create_rng()).__name__, environment.get_today == date.today)"
    )
    assert run_python("-c", script).split() == [SystemRandom.__name__, "True"]


def test_printed_seed_replays_a_failure(tmp_path):
    (tmp_path / "test_failure.py").write_text(FAILING_TEST, encoding="utf-8")
    command = ["-m", "pytest", "-p", "tests.seeding", f"--rootdir={tmp_path}", tmp_path]
    output = run_python(*command)
    seed = int(re.search(r"pytest --seed (\d+)", output)[1])
    outputs = [output, *(run_python(*command, f"--seed={number}") for number in (seed, seed + 1))]
    original, replayed, other = (re.search(r"drew \d+ on [\d-]+", text)[0] for text in outputs)
    assert original == replayed != other


def test_seeded_environment_creates_distinct_generators():
    create_rng = get_default_environment().create_rng
    assert create_rng().getrandbits(64) != create_rng().getrandbits(64)


def test_seeded_subprocess_replays_a_game(tmp_path):
    def play_game(seed, directory_name):
        set_default_environment(create_seeded_environment(seed, date(2030, 1, 1)))
        command = [*build_program_command(), "solo", "--headless", "--autoplay", "normal", "--json"]
        options = ["--pace", "instant", "--level", "normal", "--data-dir", tmp_path / directory_name]
        return subprocess.check_output([*command, *options], cwd=ROOT)

    assert play_game(1, "original") == play_game(1, "replayed") != play_game(2, "other")
