# shellcheck shell=bash
# Reads the last object that `damello match --json` prints. For the scripts beside this one.

# figures KEY SUMMARY: each number under this key, one a line. The match's own comes first.
figures() { grep -o "\"$1\":[-0-9.]*" <<<"$2" | cut -d: -f2; }

# score SUMMARY: the first engine's wins, draws and losses.
score() { sed -E 's/^[^[]*"wins":([0-9]+),"draws":([0-9]+),"losses":([0-9]+).*/+\1 =\2 -\3/' <<<"$1"; }

# forfeits SUMMARY: the forfeits by kind, or nothing.
forfeits() { { grep -o '"forfeits":{[^}]\+}' <<<"$1" || true; } | cut -d: -f2- | paste -sd' '; }
