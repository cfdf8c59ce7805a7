"""Times the same fill from Rust, C and Python, in turn, and fails if either keeps under 0.9 of Rust's rate.

Each run is a new process that fills once to warm up. A run's time includes getting the memory.
"""

import statistics
import subprocess
import sys

ROUNDS = 21
PYTHON = """import isoterra, sys, time
world, layer, side = isoterra.World(), sys.argv[1], int(sys.argv[2])
world.fill(layer, side)
start = time.perf_counter()
filled = world.fill(layer, side)
print(time.perf_counter() - start)"""

commands = {"Rust": [sys.argv[1]], "C": [sys.argv[2]], "Python": [sys.executable, "-c", PYTHON]}
ratios = []
for layer, side in [("height", 4097), ("fbm", 16385)]:
    rounds = [
        {name: float(subprocess.check_output([*command, layer, str(side)])) for name, command in commands.items()}
        for _ in range(ROUNDS)
    ]
    for name in commands:
        rate = side**2 / statistics.median(each[name] for each in rounds) / 1e6
        ratios.append(statistics.median(each["Rust"] / each[name] for each in rounds))
        print(f"{layer} at {side}: {name} fills {rate:.1f} million a second, {ratios[-1]:.2f} of Rust's rate")
sys.exit(min(ratios) < 0.9)
