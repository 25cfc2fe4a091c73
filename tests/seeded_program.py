"""Run the program with seeded randomness and a fixed date: python -m tests.seeded_program SEED DATE ARG..."""

import sys
import threading
from collections import Counter
from datetime import date
from random import Random

from euchre_qt.cli.main import main
from euchre_qt.environment import Environment, set_default_environment


def create_seeded_environment(seed, today):
    """Return an environment whose generators all differ, and are the same again for the same `seed`."""
    rng_counts = Counter()

    def create_rng():
        thread_name = threading.current_thread().name  # so that thread scheduling cannot reorder them
        rng_counts[thread_name] += 1
        return Random(f"{seed}/{thread_name}/{rng_counts[thread_name]}")

    return Environment(create_rng, lambda: today)


if __name__ == "__main__":
    set_default_environment(create_seeded_environment(sys.argv[1], date.fromisoformat(sys.argv[2])))
    sys.exit(main(sys.argv[3:]))
