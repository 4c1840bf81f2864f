#!/usr/bin/env python3
"""Compares the nodes a second of Damello's search with a peer's, on one thread.

The positions come from Damello's own games. The peer has to speak UCI in Damello's notation, and
the two take turns on each position.
"""

import argparse

from measure import Engine, figures, json_lines

#: The plies of each game after which both engines search.
PLIES = range(8, 57, 12)


def search(command: list[str], game: str, moves: list[str], time: int) -> tuple[float, float]:
    """The nodes and the milliseconds of one search by a new process."""
    engine = Engine(command)
    engine.ask(f"uci\nsetoption name Game value {game}\nisready", "readyok")
    text = engine.ask(f"position startpos moves {' '.join(moves)}\ngo movetime {time}", "bestmove")
    engine.quit()
    return figures(r" nodes (\d+)", text)[0], figures(r" time (\d+)", text)[0]


def main() -> None:
    """Prints both speeds and their ratio."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("damello")
    parser.add_argument("game")
    parser.add_argument("peer")
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--movetime", type=int, default=500, metavar="MS")
    arguments = parser.parse_args()
    damello, game = arguments.damello, arguments.game
    engines = [[damello, "--own-book=false", "--tablebase-path=none"], [arguments.peer]]
    match = [damello, "match", f"--game={game}", f"--games={arguments.games}", "--each"]
    players = [f"cmd={damello}", "--engine", "depth=7", "--engine", "depth=8"]
    totals = [(0.0, 0.0), (0.0, 0.0)]
    for record in json_lines(match + players)[:-1]:
        moves = record["opening"].split() + record["moves"]
        for plies in (plies for plies in PLIES if plies + PLIES.step < len(moves)):
            for index, command in enumerate(engines):
                nodes, time = search(command, game, moves[:plies], arguments.movetime)
                totals[index] = (totals[index][0] + nodes, totals[index][1] + time)
    ours, theirs = (nodes / time / 1000 for nodes, time in totals)
    print(f"{game}: Damello {ours:.2f} M nodes/s, peer {theirs:.2f}, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
