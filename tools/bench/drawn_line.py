#!/usr/bin/env python3
"""Searches each position of a perfect game, all of whose positions are known to be draws."""

import argparse
import sys

from measure import json_lines

# Takizawa, "Othello is Solved", 2023.
LINE = (
    "f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7d2b5a5a6a7g5e3b4c8g6g4c2e8d1"
    "f7e2g3h4f1e1f2g1b1f8g8b3h3b2h5b7a3a4a1a2c1h2h1g2b8a8g7h8h7h6"
)
SOLVED_EMPTIES = 26


def main() -> None:
    """Prints the estimate furthest from 0, and checks that each solve gives exactly 0."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("damello")
    damello = parser.parse_args().damello
    estimates = {}
    for ply in range(len(LINE) // 2):
        moves, empties = f"--moves={LINE[: 2 * ply]}", 60 - ply
        estimates[empties] = json_lines([damello, "analyze", moves, "--movetime=1000"])[0]["score"]
        if empties <= SOLVED_EMPTIES:
            result = json_lines([damello, "solve", moves])[0]
            if not result["exact"] or result["score"] != 0:
                sys.exit(f"wrong at {empties} empties: {result}")
    empties, score = max(estimates.items(), key=lambda item: abs(item[1]))
    print(f"furthest from 0 after 1 s: {score:+.2f} at {empties} empties")
    print(f"exactly 0 from {SOLVED_EMPTIES} empties on")


if __name__ == "__main__":
    main()
