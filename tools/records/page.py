"""Opens the HTML review of an Othello, a 10x10 and an 8x8 game in headless Chromium.

Usage: page.py DAMELLO SHARED [FOLDER_FOR_SCREENSHOTS]
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from samples import convert, expect, objects

GAMES = {
    "othello": "othello/games/test.WTB",
    "10x10": "draughts/pdn/succeed/kurnik.pdn",
    "8x8": "draughts/pdn/succeed/mrcd2000kval.pdn",
}
NAMES = {"White": "<script>", "Black": "</script><img src=x onerror=alert(1)>"}


def pieces(page: Page) -> str:
    script = "squares => squares.map(square => square.dataset.piece).join('')"
    return str(page.eval_on_selector_all("[data-piece]", script))


def current_ply(page: Page) -> int:
    marked = page.query_selector("#moves [aria-current]")
    return int(marked.get_attribute("data-ply") or 0) if marked else 0


def shows(page: Page, fen: str) -> bool:
    """Whether the board has these discs, or as many men and kings of each colour."""
    board = pieces(page)
    if ":" not in fen:
        return board == fen.split()[0].translate(str.maketrans("XO-", "bw."))
    lists = {field[0]: list(filter(None, field[1:].split(","))) for field in fen.split(":")[1:]}
    return all(
        (board.upper().count(side), board.count(side)) == (len(items), "".join(items).count("K"))
        for side, items in lists.items()
    )


def check_stepping(page: Page, fens: list[str]) -> None:
    last = len(fens) - 1
    for ply, fen in enumerate(fens):
        expect(current_ply(page) == ply and shows(page, fen), f"the board at ply {ply}")
        page.keyboard.press("ArrowRight")
    for key, ply in [("ArrowLeft", last - 1), ("Home", 0), ("ArrowLeft", 0), ("End", last)]:
        page.keyboard.press(key)
        expect(current_ply(page) == ply and shows(page, fens[ply]), f"the key {key}")
    page.click("#graph")
    expect(abs(current_ply(page) - last / 2) <= 1, "a click in the middle of the graph")


def check_errors(page: Page) -> None:
    error = page.locator("#errors button").last
    error.click()
    expect(str(current_ply(page)) == error.get_attribute("data-ply"), "a click on an error")
    played = pieces(page)
    page.keyboard.press("b")
    expect(pieces(page) != played and "Instead of" in page.inner_text("#status"), "the better line")
    page.keyboard.press("Escape")
    expect(pieces(page) == played, "the way back from the better line")


def check_game(page: Page, damello: str, source: Path, file: Path) -> None:
    game = objects(convert(damello, source, "json").stdout)[0]
    game["tags"] |= NAMES
    line = json.dumps(game) + "\n"
    command = [damello, "review", "-", "--nodes", "50000", "--output", str(file)]
    subprocess.run(command, input=line, encoding="utf-8", check=True)

    trouble: list[str] = []
    page.on("pageerror", lambda error: trouble.append(error.message))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("dialog", lambda dialog: trouble.append(dialog.message))
    page.goto(file.as_uri())
    for name in NAMES.values():
        expect(name in page.inner_text("h1") and name in page.inner_text("#players"), name)
    expect(page.locator("img").count() == 0, "a name became markup")
    fens = convert(damello, line, "positions", "--positions", "all").stdout.splitlines()
    check_stepping(page, fens)
    check_errors(page)
    expect(not trouble, str(trouble))


def main() -> None:
    damello, shared = sys.argv[1], Path(sys.argv[2])
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, source in GAMES.items():
            page = browser.new_page(viewport={"width": 1100, "height": 780})
            check_game(page, damello, shared / source, Path(scratch, f"{name}.html"))
            if len(sys.argv) > 3:
                page.screenshot(path=Path(sys.argv[3], f"{name}.png"))
            print(f"the review page of the {name} game works")


if __name__ == "__main__":
    main()
