#!/usr/bin/env python3
"""Solves the positions of an OBF file, checks each score and move, and adds up time and nodes."""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from measure import figures, json_lines, output


def run_damello(damello: str, lines: list[str], threads: int, hash_mb: int) -> float:
    """Solves the positions one after the other, and returns the seconds."""
    command = [
        damello,
        "solve",
        "-",
        "--one-at-a-time",
        f"--threads={threads}",
        f"--hash={hash_mb}",
    ]
    results = json_lines(command, "\n".join(lines))
    for line, result in zip(lines, results, strict=True):
        scores = {move.lower(): int(score) for move, score in re.findall(r"(\w\d):([+-]\d+)", line)}
        best = max(scores.values())
        if not (result["exact"] and result["score"] == best == scores.get(result["best"])):
            sys.exit(f"wrong: {result['best']} {result['score']} for {line}")
    seconds = float(sum(result["seconds"] for result in results))
    nodes = sum(result["nodes"] for result in results) / 1e6
    print(f"Damello, threads {threads}: {len(lines)} right, {seconds:.2f} s, {nodes:.0f} M nodes")
    return seconds


def run_zebra(scrzebra: Path, lines: list[str]) -> float:
    """Solves the positions with one thread, and returns the seconds."""
    with tempfile.TemporaryDirectory() as directory:
        script = Path(directory, "positions")
        script.write_text("".join(line.split(";")[0] + "\n" for line in lines))
        command = [str(scrzebra), "-n", "1", "-e", "1", "-script", str(script), f"{script}.out"]
        text = output(command, directory=scrzebra.parent)
    seconds, nodes = figures(r"Total time: *([\d.]+) s\nTotal nodes: *(\d+)", text)
    print(f"Zebra, threads 1: {seconds:.2f} s, {nodes / 1e6:.0f} M nodes")
    return seconds


def main() -> None:
    """Prints the figures of each run, and their ratios to the first."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("damello")
    parser.add_argument("obf", type=Path)
    parser.add_argument("--lines", type=int, nargs=2, metavar=("FIRST", "LAST"), default=[1, None])
    parser.add_argument("--threads", type=int, nargs="+", default=[1])
    parser.add_argument("--hash", type=int, default=64, metavar="MB")
    parser.add_argument("--zebra", type=Path, metavar="SCRZEBRA", help="beside its coeffs2.bin")
    arguments = parser.parse_args()
    first, last = arguments.lines
    lines = [line for line in arguments.obf.read_text().splitlines() if line.strip()]
    lines = lines[first - 1 : last]
    times = [run_damello(arguments.damello, lines, n, arguments.hash) for n in arguments.threads]
    for threads, seconds in list(zip(arguments.threads, times, strict=True))[1:]:
        print(f"{threads} threads are {times[0] / seconds:.2f} times as fast")
    if arguments.zebra:
        print(f"{times[0] / run_zebra(arguments.zebra.resolve(), lines):.2f} of Zebra's time")


if __name__ == "__main__":
    main()
