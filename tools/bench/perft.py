#!/usr/bin/env python3
"""Times perft beside the fastest peer of each game: one thread, no hashing, bulk counting.

The programs take turns, and the best round of each counts. Both must give the same count.
"""

import argparse
import sys
from dataclasses import dataclass

from measure import figures, json_lines, output


@dataclass
class Race:
    """One count, and how to get it from the peer."""

    game: str
    depth: int
    flags: list[str]
    peer_flags: list[str]
    # Catches the count, then the seconds.
    peer_result: str


PLAIN_RESULT = r"perft\(\d+\) (\d+) nodes, ([\d.]+) sec"
RACES = {
    "mobydam": Race("international", 11, [], ["-b", "-c"], PLAIN_RESULT),
    "darkhorse": Race("english", 12, ["--keep-duplicates"], [], PLAIN_RESULT),
    "edax": Race("othello", 11, [], [], r"^ *11, *(\d+),.* 0:([\d.]+),"),
}


def run(damello: str, name: str, peer: str, rounds: int) -> None:
    """Runs one race and prints its result."""
    race = RACES[name]
    ours, theirs = [], []
    for _ in range(rounds):
        command = [damello, "perft", "--game", race.game, "--depth", str(race.depth), *race.flags]
        result = json_lines(command)[-1]
        text = output([peer, *race.peer_flags, str(race.depth)])
        nodes, seconds = figures(race.peer_result, text)
        if nodes != result["nodes"]:
            sys.exit(f"{name} counts {nodes:.0f}, and Damello {result['nodes']}")
        ours.append(result["seconds"])
        theirs.append(seconds)
    print(
        f"{race.game} perft {race.depth}: Damello {min(ours):.2f} s, {name} {min(theirs):.2f} s,"
        f" {min(theirs) / min(ours):.2f} times as fast"
    )


def main() -> None:
    """Runs a race for each peer given."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("damello")
    parser.add_argument("--rounds", type=int, default=3)
    for name in RACES:
        parser.add_argument(f"--{name}", metavar="PATH", help="a program given the depth last")
    arguments = parser.parse_args()
    for name in RACES:
        if peer := getattr(arguments, name):
            run(arguments.damello, name, peer, arguments.rounds)


if __name__ == "__main__":
    main()
