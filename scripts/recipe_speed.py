"""Times the built-in recipes against their budgets, on one thread. Usage: recipe_speed.py PROGRAM

Each fills its heights at half the rate of `island` on land, or more. Its map of 513² is back within 150 ms of a keystroke.
A blend of eight regions costs at most twice the dearest of them. Other work on a machine only ever slows a run, so the fastest
counts.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

TURNS = 2
REGIONS = [
    "40 m * dunes(400 m, at: warp(by: 120 m, cell: 500 m))",
    "gullies(900 m * ridged(cell: 3 km, octaves: 3), depth: 50 m, octaves: 6)",
    "120 m * mesas()",
    "90 m * craters(1500 m) + 20 m * craters(300 m)",
    "60 m * fbm(octaves: 9)",
    "terrace(200 m * billow(octaves: 7, at: warp()), 20 m)",
    "150 m * smoothstep(0.5, 0.1, cell_distance(300 m, warp(by: 50 m, cell: 200 m)))",
    "gullies(80 m * fbm(cell: 800 m, octaves: 3), depth: 15 m, cell: 110 m)",
]


def blend() -> str:
    """Three noises pick a region, as a tree of choices. Regions are about 3 km wide, and fade over a tenth of that."""
    level = [f"({region})" for region in REGIONS]
    for choice in "abc":
        level = [f"mix({first}, {second}, {choice})" for first, second in zip(level[::2], level[1::2])]
    choices = (f"let {name} = smoothstep(-0.03, 0.03, fbm(cell: 7 km, octaves: 3))\n" for name in "abc")
    return f"size = 32 km\n{''.join(choices)}height = {level[0]}"


def run(*words: str) -> str:
    return subprocess.run([sys.argv[1], *words], check=True, capture_output=True, text=True).stdout


def rates(workload: str, worlds: dict[str, list[str]]) -> dict[str, float]:
    best = dict.fromkeys(worlds, 0.0)
    for _ in range(TURNS):
        for name, flags in worlds.items():
            report = run("bench", "--workload", workload, "--backend", "cpu", "--threads", "1", "--json", *flags)
            best[name] = max(best[name], json.loads(report)["results"][0]["max_samples_per_second"])
    return best


def main() -> None:
    recipes = {it["name"]: ["--recipe", it["name"]] for it in json.loads(run("recipes", "--json"))["recipes"]}
    fills = rates("terrain", {"island": ["--land", "99", "--shape", "open"], **recipes})
    waits = {name: 1e3 * 513**2 / rate for name, rate in rates("keystroke", recipes).items()}
    print(f"island on land: {fills['island'] / 1e6:.1f} M/s")
    for name in recipes:
        share = fills[name] / fills["island"]
        print(f"{name}: {fills[name] / 1e6:.1f} M/s, {share:.2f} of that; a keystroke in {waits[name]:.0f} ms")

    with tempfile.TemporaryDirectory() as folder:
        texts = {str(index): f"size = 32 km\nheight = {region}" for index, region in enumerate(REGIONS)} | {"blend": blend()}
        for name, text in texts.items():
            Path(folder, f"{name}.iso").write_text(text)
        regions = rates("terrain", {name: ["--recipe", f"{folder}/{name}.iso"] for name in texts})
    blended = regions.pop("blend")
    cost = min(regions.values()) / blended
    print(f"a blend of eight regions: {blended / 1e6:.1f} M/s, which costs {cost:.2f} times the dearest")
    assert min(fills.values()) >= fills["island"] / 2 and max(waits.values()) <= 150 and cost <= 2


if __name__ == "__main__":
    main()
