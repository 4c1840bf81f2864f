#!/usr/bin/env python3
"""Plays 6x6 Othello at a second a move, and fails if Damello ever gives up the value of the game.

Each opponent has an evaluation, a depth, and a share of moves that it plays at random.
"""

import argparse
import random
import sys

from measure import Engine

#: The least that each colour has to end with.
VALUES = {"X": -4, "O": 4}
EVALUATIONS = ["material", "classic", "trained"]
#: The last is enough to play perfectly from the middle of the game on.
DEPTHS = [1, 2, 4, 8, 12, 22]
RANDOM_SHARES = [0, 0.05, 0.2, 1]


def margin(board: str, colour: str) -> int:
    """The final score of a colour, with the empty squares going to the winner."""
    lead = 2 * board.count(colour) + board.count("-") - len(board)
    return lead + board.count("-") * ((lead > 0) - (lead < 0))


def play(engine: Engine, opponent: Engine, colour: str, rng: random.Random) -> tuple[int, str]:
    """The engine's margin in one game, and the moves."""
    evaluation, share = rng.choice(EVALUATIONS), rng.choice(RANDOM_SHARES)
    depth = rng.choice(DEPTHS if evaluation == "trained" else DEPTHS[:4])
    opponent.ask(f"setoption name Eval value {evaluation}\nisready", "readyok")
    engine.ask("ucinewgame\nisready", "readyok")
    moves = ""
    while True:
        position = f"position startpos moves {moves}"
        state = engine.ask(f"{position}\nd\nmoves", "moves")
        board, side = state.split("Fen: ")[1].split()[:2]
        legal = state.splitlines()[-1].split()[1:]
        if not legal:
            return margin(board, colour), moves
        if side != colour and rng.random() < share:
            moves += f" {rng.choice(legal)}"
            continue
        player, limit = (
            (engine, "movetime 1000") if side == colour else (opponent, f"depth {depth}")
        )
        answer = player.ask(f"{position}\ngo {limit}", "bestmove")
        moves += f" {answer.splitlines()[-1].split()[1]}"


def main() -> None:
    """Prints the worst result with each colour."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("damello")
    parser.add_argument("--games", type=int, default=1000)
    arguments = parser.parse_args()
    engine, opponent = (Engine([arguments.damello, "--game=othello-6x6"]) for _ in range(2))
    rng, failed = random.Random(1), False
    for colour, value in VALUES.items():
        games = [play(engine, opponent, colour, rng) for _ in range(arguments.games // 2)]
        worst, moves = min(games)
        different = len(set(games))
        print(f"as {colour}: {len(games)} games, {different} different; worst {worst:+}:{moves}")
        failed |= worst < value
    engine.quit()
    opponent.quit()
    sys.exit(failed)


if __name__ == "__main__":
    main()
