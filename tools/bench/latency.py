#!/usr/bin/env python3
"""Measures start to uciok, stop to bestmove, and the peak memory of the engine, on Linux."""

import argparse
import statistics
import subprocess
import time
from pathlib import Path

from measure import figures

GAMES = ["othello", "international", "english", "canadian"]
ROUNDS = 10
HASH_MB = 64


class Engine:
    """A running engine."""

    def __init__(self, command: list[str]) -> None:
        """Starts it."""
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )

    def ask(self, line: str, answer: str) -> None:
        """Sends a line, and waits for one that starts with the answer."""
        print(line, file=self.process.stdin)
        if not any(reply.startswith(answer) for reply in self.process.stdout or []):
            raise EOFError(answer)

    def peak_mb(self) -> float:
        """The most memory that it has had."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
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
            peaks.append(engine.peak_mb() - HASH_MB)
            engine.process.communicate("quit\n")
    for name, values in [
        ("start to uciok, ms", starts),
        ("stop to bestmove, ms", stops),
        ("memory beyond Hash, MB", peaks),
    ]:
        print(f"{name}: median {statistics.median(values):.1f}, worst {max(values):.1f}")


if __name__ == "__main__":
    main()
