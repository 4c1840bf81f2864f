#!/usr/bin/env python3
"""Follows a perfect game and the games of people through an Othello book."""

import argparse
import json
import statistics
import subprocess
import sys
from functools import cache

from drawn_line import LINE
from measure import output


@cache
def book_score(show: tuple[str, ...], transcript: str) -> float | None:
    """The score of the book's best move after a transcript, if it has one."""
    command = [*show, f"--moves={transcript}", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if "the book has no move" in done.stderr:
        return None
    if done.returncode != 0:
        sys.exit(done.stderr)
    return float(json.loads(done.stdout.splitlines()[0])["score"])


def scores_in_book(show: tuple[str, ...], transcript: str) -> list[float]:
    """The score before each ply of a game, up to the first position that the book lacks."""
    scores: list[float] = []
    for end in range(0, len(transcript), 2):
        score = book_score(show, transcript[:end])
        if score is None:
            break
        scores.append(score)
    return scores


def main() -> None:
    """Prints the book's error on Takizawa's line, and the plies that the games stay in it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("damello")
    parser.add_argument("games", help="a file of Othello games, such as a year of WTHOR")
    parser.add_argument("--book", help="a book in place of the embedded one")
    args = parser.parse_args()
    show = (args.damello, "book", "show", *([args.book] if args.book else []))

    drawn = scores_in_book(show, LINE)
    print(f"Takizawa's line: {len(drawn)} plies, furthest from 0 at {max(drawn, key=abs):+.2f}")
    games = output([args.damello, "convert", "--to=transcript", args.games]).split()
    plies = [len(scores_in_book(show, game)) for game in games]
    low, median, high = statistics.quantiles(plies, n=4)
    print(f"{len(games)} games: a median of {median:g} plies, with quartiles {low:g} and {high:g}")


if __name__ == "__main__":
    main()
