#!/usr/bin/env python3
"""Measures start to uciok, stop to bestmove, and the peak memory of the engine, on Linux."""

import argparse
import statistics
import time
from pathlib import Path

from measure import Engine, figures

GAMES = ["othello", "international", "english", "canadian"]
ROUNDS = 10
HASH_MB = 64


def peak_mb(engine: Engine) -> float:
    """The most memory that it has had."""
    status = Path(f"/proc/{engine.process.pid}/status").read_text()
    return figures(r"^VmHWM:\s*(\d+) kB", status)[0] / 1024


def main() -> None:
    """Prints the median and the worst of each figure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("damello")
    damello = parser.parse_args().damello
    starts, stops, peaks = [], [], []
    for game in GAMES:
        for round_ in range(ROUNDS):
            threads = 1 + round_ % 2
            began = time.perf_counter()
            engine = Engine(
                [damello, f"--game={game}", f"--hash={HASH_MB}", f"--threads={threads}"]
            )
            engine.ask("uci", "uciok")
            starts.append(1000 * (time.perf_counter() - began))
            engine.ask("go infinite", "info")
            time.sleep(0.05 * (round_ + 1))
            began = time.perf_counter()
            engine.ask("stop", "bestmove")
            stops.append(1000 * (time.perf_counter() - began))
            peaks.append(peak_mb(engine) - HASH_MB)
            engine.quit()
    for name, values in [
        ("start to uciok, ms", starts),
        ("stop to bestmove, ms", stops),
        ("memory beyond Hash, MB", peaks),
    ]:
        print(f"{name}: median {statistics.median(values):.1f}, worst {max(values):.1f}")


if __name__ == "__main__":
    main()
