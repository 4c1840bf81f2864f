"""Plays both of py-draughts' Hub variants against a random mover.

py-draughts is the referee: it raises on a move that it finds illegal, and on an error message.
"""

import os
import random
import sys
from typing import Any

import draughts
from draughts.engines.hub import HubEngine


def play(damello: str, variant: str, board: Any, engine_starts: bool) -> None:
    os.environ["DAMELLO_HUB"] = f"py-draughts=true variant={variant}"
    dice = random.Random(variant)
    plies = 0
    with HubEngine(damello, depth_limit=4) as engine:
        while not board.game_over:
            if (plies % 2 == 0) == engine_starts:
                board.push(engine.get_best_move(board))
                assert engine.ping()
            else:
                board.push(dice.choice(list(board.legal_moves)))
            plies += 1
    print(f"{variant}: {plies} plies, {board.result}")


def main(damello: str) -> None:
    for engine_starts in (True, False):
        play(damello, "normal", draughts.StandardBoard(), engine_starts)
        play(damello, "frisian", draughts.FrisianBoard(), engine_starts)


if __name__ == "__main__":
    main(sys.argv[1])
