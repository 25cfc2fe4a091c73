"""A pytest plugin that derives each test's deals and date from one seed, which a failure prints."""

import secrets
import sys
from datetime import date, timedelta
from random import Random

import pytest

from euchre_qt.environment import get_default_environment, set_default_environment
from tests.seeded_program import create_seeded_environment

FIRST_DATE = date(2027, 1, 1)
DATE_RANGE_DAYS = 4 * 365 + 1


def get_today():
    """Return the date that the program sees throughout the current test."""
    return get_default_environment().get_today()


def build_program_command():
    """Return the command that starts the program with this test's date and a seed of its own."""
    seed = get_default_environment().create_rng().getrandbits(64)
    return [sys.executable, "-m", "tests.seeded_program", str(seed), get_today().isoformat()]


def pytest_addoption(parser):
    parser.addoption(
        "--seed",
        type=int,
        default=secrets.randbelow(1_000_000),
        help="replay the deals and dates of an earlier run (default: a random seed)",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    test_seed = f"{item.config.getoption('seed')}/{item.nodeid}"
    today = FIRST_DATE + timedelta(Random(test_seed).randrange(DATE_RANGE_DAYS))
    set_default_environment(create_seeded_environment(test_seed, today))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        report.sections.append(("Replay", f'pytest --seed {item.config.getoption("seed")} "{item.nodeid}"'))
    return report
