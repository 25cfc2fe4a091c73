"""The program's sources of randomness and of today's date. No option or variable can replace them."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from random import Random, SystemRandom


@dataclass(frozen=True)
class Environment:
    # A session's generator shuffles and also makes PINs and passes, so outside tests it is cryptographic.
    create_rng: Callable[[], Random] = SystemRandom
    get_today: Callable[[], date] = date.today


_default_environment = Environment()


def get_default_environment() -> Environment:
    return _default_environment


def set_default_environment(environment: Environment) -> None:
    """Replace the environment of every `PlayerSetup` that is created without one, as the tests do."""
    global _default_environment
    _default_environment = environment
