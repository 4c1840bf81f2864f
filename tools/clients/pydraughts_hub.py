"""Plays every variant of pydraughts 0.5 or 0.6 over Hub, against a random mover.

pydraughts is the referee: it raises on a move or a ponder move that it finds illegal.
"""

import logging
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import draughts
from draughts.engine import HubEngine, Limit

OLD = draughts.__version__.startswith("0.5")

# By pydraughts' name, the name that lidraughts-bot would give the engine.
VARIANTS = {
    "standard": "normal",
    "breakthrough": "bt",
    "antidraughts": "losing",
    "frisian": "frisian",
    "frysk!": "frisian",
    "russian": "russian",
    "brazilian": "brazilian",
    "english": "english",
    "italian": "italian",
    "turkish": "turkish",
}
BOT_OPTIONS = {"book-ply": 20, "tt-size": 23, "bb-size": 0, "initial-time": 60}
LIMITS = [Limit(depth=4), Limit(nodes=2000), Limit(time=1, inc=2), Limit(movetime=1)]


class Strict(logging.Handler):
    """pydraughts only logs a line that it does not expect, an error message included."""

    def emit(self, record: logging.LogRecord) -> None:
        raise AssertionError(record.getMessage())


def push(board: Any, move: Any) -> None:
    board.push(move.board_move if OLD else move)


def random_move(board: Any, dice: random.Random) -> Any:
    if OLD:
        return draughts.Move(board, board_move=dice.choice(board.legal_moves()[0]))
    return dice.choice(board.legal_moves())


def ponder(engine: Any, board: Any, hit: bool) -> Any:
    """Searches on another thread and then interrupts it, as lidraughts-bot does."""
    with ThreadPoolExecutor() as pool:
        search = pool.submit(engine.play, board, Limit(time=60, inc=1), True)
        while engine._last_sent != "go ponder" and not search.done():
            time.sleep(0.001)
        (engine.ponderhit if hit else engine.stop)()
        return search.result()


def play(damello: str, variant: str, engine_starts: bool) -> None:
    engine = HubEngine([damello, "hub", "--depth=4", "--hash=8"])
    engine.setoption("variant", VARIANTS[variant])
    # An engine that moves second has to tell the numbering from the history.
    if OLD and engine_starts:
        engine.configure(BOT_OPTIONS)
    engine.init()

    board = draughts.Game(variant) if OLD else draughts.Board(variant)
    dice = random.Random(variant)
    while not board.is_over():
        turn, side = divmod(len(board.move_stack), 2)
        if (side == 0) != engine_starts:
            push(board, random_move(board, dice))
            continue
        if turn in (2, 3):
            result = ponder(engine, board, hit=turn == 2)
        else:
            result = engine.play(board, LIMITS[turn % len(LIMITS)], ponder=False)
        assert "score" in result.info, result.info
        push(board, result.move)

    engine.quit()
    engine.p.communicate()
    assert engine.p.returncode == 0
    order = "first" if engine_starts else "second"
    print(f"{variant}, moving {order}: {len(board.move_stack)} plies")


def main(damello: str) -> None:
    logging.getLogger("pydraughts").addHandler(Strict(logging.WARNING))
    for variant in VARIANTS:
        for engine_starts in (True, False):
            play(damello, variant, engine_starts)


if __name__ == "__main__":
    main(sys.argv[1])
