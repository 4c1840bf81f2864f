"""What the benchmarks share: running a program, and reading its figures."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any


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
