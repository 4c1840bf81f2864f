"""Plays pydraughts' DXP client over loopback, with a random mover and a take-back."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

import draughts
from draughts.engine import DXPEngine


def logged(log: IO[str], prefix: str) -> str:
    """The rest of the engine's next line that starts with `prefix`."""
    for line in log:
        assert not line.startswith("error"), line
        if line.startswith(prefix):
            return line.removeprefix(prefix).strip()
    raise AssertionError(f"the engine ended without saying {prefix!r}")


def play(client: Any, engine_side: int) -> Any:
    board = draughts.Board()
    dice = random.Random(engine_side)
    # After a take-back, pydraughts assumes that the engine has White.
    take_back = engine_side == draughts.WHITE
    while not board.is_over():
        if take_back and len(board.move_stack) == 9:
            take_back = False
            granted, board, _ = client.takeback(3, draughts.BLACK)
            assert granted and len(board.move_stack) == 5
        is_engine = board.turn == engine_side
        board.push(client.play(board).move if is_engine else dice.choice(board.legal_moves()))
    return board


def main(damello: str) -> None:
    command = [damello, "dxp", "--port=0", "--depth=4"]
    with (
        ThreadPoolExecutor() as pool,
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as engine,
    ):
        assert engine.stdout
        try:
            for side in (draughts.WHITE, draughts.BLACK):
                port = logged(engine.stdout, "listening on 127.0.0.1:")
                client = DXPEngine(options={"ip": "127.0.0.1", "port": port}, initial_time=60)
                board = play(client, side)
                # It sleeps for seven seconds after hanging up.
                pool.submit(client.quit)
                moves = logged(engine.stdout, "game 1: moves").split()
                assert len(moves) == len(board.move_stack), moves
                print(f"{len(moves)} plies, {logged(engine.stdout, 'game 1:')}")
        finally:
            engine.kill()


if __name__ == "__main__":
    main(sys.argv[1])
