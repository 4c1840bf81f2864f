"""Plays Othello over GTP against gtp-rhino. Each side checks the other's moves and the score."""

import random
import subprocess
import sys
from itertools import takewhile

GAMES = 6
OPENING_PLIES = 4


class Engine:
    def __init__(self, *command: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def ask(self, request: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(request, file=self.process.stdin, flush=True)
        reply = "".join(takewhile(str.strip, self.process.stdout))
        assert reply.startswith("="), f"{self.process.args!r}: {request}: {reply}"
        return reply[1:].strip()


def play(damello: Engine, rhino: Engine, game: int) -> None:
    for engine in (damello, rhino):
        for request in ("set_game Othello", "boardsize 8", "clear_board"):
            engine.ask(request)
    players = [damello, rhino] if game % 2 == 0 else [rhino, damello]
    dice = random.Random(game)
    ply = passes = 0
    while passes < 2:
        colour, mover, other = ("black", "white")[ply % 2], players[ply % 2], players[1 - ply % 2]
        if ply < OPENING_PLIES:
            move = dice.choice(damello.ask("gogui-rules_legal_moves").split())
            mover.ask(f"play {colour} {move}")
        else:
            move = mover.ask(f"genmove {colour}")
        passes = passes + 1 if move.lower() == "pass" else 0
        # gtp-rhino cannot read a pass.
        if not passes or other is damello:
            other.ask(f"play {colour} {move}")
        ply += 1
    ours, theirs = damello.ask("final_score"), rhino.ask("final_score")
    assert ours == theirs, (ours, theirs)
    print(f"Damello as {('Black', 'White')[game % 2]}: {ours}")


def main(path: str) -> None:
    damello = Engine(path, "gtp", "--depth=4")
    rhino = Engine("gtp-rhino", "--mid=2", "--end=6", "--win=6", "--book=0")
    for game in range(GAMES):
        play(damello, rhino, game)
    for engine in (damello, rhino):
        engine.ask("quit")
        assert engine.process.wait() == 0


if __name__ == "__main__":
    main(sys.argv[1])
