"""Times `damello convert` on real games repeated to size, and gives its peak memory.

Usage: bench.py DAMELLO SHARED [GAMES]

Each input is converted at GAMES games (default 10,000) and at ten times that. Needs GNU time.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from samples import convert, expect


def inputs(damello: str, shared: Path) -> Iterator[tuple[str, bytes, bytes, int]]:
    """The name of each input, its header, the part to repeat and the games in that."""
    for name, file in [
        ("PDN, international", "nk2003-amsterdam.pdn"),
        ("PDN, Czech, inferred", "mrcd2007.pdn"),
    ]:
        text = (shared / "draughts/pdn/succeed" / file).read_bytes()
        yield name, b"", text + b"\n", text.count(b"[Result ")
    ggf = shared / "othello/games/TestGames.ggf"
    yield "GGF", b"", ggf.read_bytes(), ggf.read_bytes().count(b"(;")
    wthor = (shared / "othello/games/test.WTB").read_bytes()
    yield "WTHOR", wthor[:16], wthor[16:], len(wthor) // 68
    transcripts = convert(damello, ggf, "transcript").stdout
    yield "transcripts", b"", transcripts.encode(), transcripts.count("\n")


def measure(damello: str, file: Path, target: str) -> tuple[float, float]:
    """The seconds and the peak resident MiB of one run, which must find no fault."""
    command = ["time", "--format=%M", damello, "convert", str(file), "--to", target]
    start = time.perf_counter()
    run = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return time.perf_counter() - start, int(run.stderr.split()[-1]) / 1024


def main() -> None:
    damello, shared = sys.argv[1], Path(sys.argv[2])
    wanted = int(sys.argv[3]) if len(sys.argv) > 3 else 10_000
    print("| Input | Games a second, to JSON | To PDN | MiB | MiB at ten times the size |")
    print("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        for name, header, part, games in inputs(damello, shared):
            copies = -(-wanted // games)
            small.write_bytes(header + part * copies)
            large.write_bytes(header + part * copies * 10)
            found = convert(damello, small, "transcript").stdout.count("\n")
            expect(found == games * copies, f"{name}: {found} games")
            _, memory = measure(damello, small, "json")
            json_seconds, large_memory = measure(damello, large, "json")
            pdn_seconds, _ = measure(damello, large, "pdn")
            speeds = [f"{round(10 * found / s, -3):,.0f}" for s in (json_seconds, pdn_seconds)]
            print(f"| {name} | {' | '.join(speeds)} | {memory:.1f} | {large_memory:.1f} |")


if __name__ == "__main__":
    main()
