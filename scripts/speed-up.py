"""Runs two commands in turns, each of which prints a time in seconds, and reports how much faster the second is.

    python3 speed-up.py NAME LEAST_RATIO OLD_COMMAND NEW_COMMAND

Other work on a machine only ever slows a run, so it compares the fastest of each, and fails if their
ratio is under LEAST_RATIO.
"""

import shlex
import subprocess
import sys
from statistics import median

ROUNDS = 9


def seconds(command: str) -> float:
    return float(subprocess.check_output(shlex.split(command)))


name, least, *commands = sys.argv[1:]
rounds = [[seconds(command) for command in commands] for _ in range(ROUNDS)]
old, new = (min(times) for times in zip(*rounds))
usual = median(before / after for before, after in rounds)
print(f"{name}: {1e3 * old:.2f} ms, and now {1e3 * new:.2f}: {old / new:.2f} times (the median round has {usual:.2f})")
sys.exit(old / new < float(least))
