"""Run simulations until `games` games have been played, and print the count of each kind of event."""

import argparse
import sys
import time
import traceback
from collections import Counter
from multiprocessing import Pool

from tqdm import tqdm

from tests.net.simulator.world import run_simulations


def run_seed(seed):
    """Return the event counts and the CPU seconds. A failure is printed and counted."""
    started_at = time.process_time()
    try:
        event_counts = run_simulations([seed])
    except Exception:
        traceback.print_exc()
        event_counts = Counter(failure=1)
    return event_counts, time.process_time() - started_at


def main():
    parser = argparse.ArgumentParser("python -m tests.net.simulator", description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("first_seed", type=int, nargs="?", default=0)
    parser.add_argument("--processes", type=int, default=1, help="the number of worker processes")
    args = parser.parse_args()
    event_counts = Counter()
    cpu_seconds = 0.0
    seeds = range(args.first_seed, args.first_seed + args.games)  # each plays at least one game
    with Pool(args.processes) as pool, tqdm(total=args.games, unit="game", mininterval=5) as progress:
        for seed_counts, seed_seconds in pool.imap(run_seed, seeds):
            event_counts += seed_counts
            cpu_seconds += seed_seconds
            progress.update(seed_counts["game"])
            if event_counts["game"] >= args.games:
                break
    print(dict(sorted(event_counts.items())))
    print(f"{event_counts['game'] / cpu_seconds:.1f} games per CPU-second")
    if event_counts["failure"]:
        sys.exit(f"{event_counts['failure']} seeds failed")


if __name__ == "__main__":
    main()
