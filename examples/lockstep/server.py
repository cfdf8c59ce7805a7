"""A lockstep server. It names an arena by its share code, plays a battle on it, and serves the code and its own digest.

    python server.py [SEED] [PORT]
    node client.mjs http://127.0.0.1:8037

The client makes the arena from the code alone, plays the same battle, and prints the same digest.
"""

import hashlib
import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
from isoterra import World

UNITS = 200
STEPS = 1000
# Positions are whole 128ths of a metre, so that no float is rounded. A unit moves up to this far on each axis in a step.
METRE = 128
PACE = 48


def battle(world: World) -> str:
    """Sends an army from each start to the next one's base, and gives the digest of every unit at every step."""
    starts = world.starts()
    grid = world.ground_for_walkers.passability()
    fields = [grid.flow_field((start["x"], start["y"])) for start in np.roll(starts, -1)]

    # Unit i is player i % players's, and they stand in rows of ten.
    player, rank = np.arange(UNITS) % len(starts), np.arange(UNITS) // len(starts)
    homes = np.stack([starts["x"], starts["y"]], axis=1)
    units = (homes[player] * METRE).astype("<i4") + (np.stack([rank % 10, rank // 10], axis=1).astype("<i4") - 5) * METRE

    digest = hashlib.sha256()
    for _ in range(STEPS):
        for number, field in enumerate(fields):
            own = units[player == number]
            # The middle of the next cell, which is NaN once a unit has arrived.
            way = np.nan_to_num(field.next(own[:, 0] / METRE, own[:, 1] / METRE) * METRE - own)
            units[player == number] += way.clip(-PACE, PACE).astype("<i4")
        digest.update(units.tobytes())
    return digest.hexdigest()[:16]


def serve(match: dict[str, str], port: int) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(match).encode())

    with HTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"{match['code']} {match['digest']} http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    arena = World(sys.argv[1] if len(sys.argv) > 1 else 7, recipe="arena", set={"size": "500 m", "symmetry": "turn4"})
    serve({"code": arena.code, "digest": battle(arena)}, int(sys.argv[2]) if len(sys.argv) > 2 else 8037)
