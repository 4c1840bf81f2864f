"""What the benchmarks share: running a program, and reading its figures."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any


class Engine:
    """A running UCI engine."""

    def __init__(self, command: list[str]) -> None:
        """Starts it."""
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )

    def ask(self, lines: str, answer: str) -> str:
        """Sends lines, and gives the output up to one that starts with the answer."""
        print(lines, file=self.process.stdin)
        text = ""
        for reply in self.process.stdout or []:
            text += reply
            if reply.startswith(answer):
                return text
        raise EOFError(answer)

    def quit(self) -> None:
        """Ends it."""
        self.process.communicate("quit\n")


def output(command: list[str], text: str = "", directory: Path | None = None) -> str:
    """The standard output of a command that has to succeed."""
    done = subprocess.run(
        command, input=text, cwd=directory, capture_output=True, text=True, check=False
    )
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} ended with status {done.returncode}: {done.stderr}")
    return done.stdout


def json_lines(command: list[str], text: str = "") -> list[dict[str, Any]]:
    """The objects that a Damello subcommand prints with --json."""
    return [json.loads(line) for line in output([*command, "--json"], text).splitlines()]


def figures(pattern: str, text: str) -> list[float]:
    """The numbers that the groups of a pattern catch at its last match."""
    matches = list(re.finditer(pattern, text, re.MULTILINE))
    if not matches:
        sys.exit(f"expected {pattern!r} in:\n{text}")
    return [float(group) for group in matches[-1].groups()]
