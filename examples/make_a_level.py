"""Draw a level, have it checked and solved, and save it with the solution."""

from pathlib import Path

from tilecade import chips
from tilecade.chips import Tile
from tilecade.chips.editing import box, line, paint


def moat() -> chips.Level:
    """The chip is across the water, and only the block can bridge it."""
    level = chips.Level(title="The Moat", password="MOAT")
    level = paint(level, box((0, 0), (31, 31), filled=True), Tile.WALL)
    level = paint(level, box((1, 1), (7, 3), filled=True), Tile.FLOOR)
    level = paint(level, line((5, 1), (5, 3)), Tile.WATER)
    things = {
        (1, 1): Tile.PLAYER_SOUTH,
        (3, 2): Tile.BLOCK,
        (7, 1): Tile.CHIP,
        (7, 2): Tile.WALL,
        (6, 3): Tile.SOCKET,
        (7, 3): Tile.EXIT,
    }
    for spot, tile in things.items():
        level = paint(level, [spot], tile)
    return level


if __name__ == "__main__":
    level = moat()
    for finding in chips.check(level):
        print(f"{finding.severity.value}: {finding.message}")

    answer = chips.solve(level, chips.Ruleset.MS)
    if answer.solution is None:
        raise SystemExit(f"no solution: {answer.result.value}")

    text = chips.encode_text(chips.Pack(levels=(level,), solutions=(answer.solution,)))
    Path("moat.toml").write_bytes(text)
    print(text.decode())
    print("Play it with: tilecade chips play moat.toml")
