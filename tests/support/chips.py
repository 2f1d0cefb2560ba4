"""Levels drawn in text, with the characters of `tilecade.chips.tiles.SYMBOLS`."""

from tilecade.chips.engine.codes import CELLS, SIZE
from tilecade.chips.level import Level, Point, Wire
from tilecade.chips.start import start_engine
from tilecade.chips.tiles import SYMBOLS, Tile, symbol

MOVES = {"U": 1, "L": 2, "D": 4, "R": 8, ".": 0}


def level_from_picture(picture, legend=None, traps=(), clones=(), **fields):
    """The picture goes in the top left corner, and the rest is wall.

    `legend` gives further characters a tile, or a (top, bottom) pair. Wires are pairs of (x, y).
    Monsters are listed in reading order, unless `monsters` says otherwise.
    """
    meanings = {character: tile for tile, character in SYMBOLS.items()} | (legend or {})
    top, bottom = bytearray([Tile.WALL] * CELLS), bytearray(CELLS)
    for y, row in enumerate(picture.split()):
        for x, character in enumerate(row):
            meaning = meanings[character]
            pair = meaning if isinstance(meaning, tuple) else (meaning, Tile.FLOOR)
            top[SIZE * y + x], bottom[SIZE * y + x] = pair
    listed = [
        (cell % SIZE, cell // SIZE)
        for cell in range(CELLS)
        if Tile.BUG_NORTH <= top[cell] <= Tile.PARAMECIUM_EAST
    ]
    return Level(
        top=bytes(top),
        bottom=bytes(bottom),
        trap_wires=tuple(Wire(Point(*button), Point(*target)) for button, target in traps),
        clone_wires=tuple(Wire(Point(*button), Point(*target)) for button, target in clones),
        monsters=tuple(Point(*point) for point in fields.pop("monsters", listed)),
        **{"password": "TEST"} | fields,
    )


def engine_from_picture(ruleset, picture, legend=None, seed=0, step=0, **fields):
    return start_engine(level_from_picture(picture, legend, **fields), ruleset, seed, step)


def play_ticks(engine, count, move=0):
    """Give `move` on the first of `count` ticks, and return their events' kinds."""
    engine.waiting = move or engine.waiting
    happened = []
    for _ in range(count):
        if not engine.over:
            engine.step()
            happened += [event for event, _ in engine.events]
    return happened


def walk(engine, moves):
    """Each of U, L, D, R (or . to wait) takes four ticks."""
    return [event for move in moves for event in play_ticks(engine, 4, MOVES[move])]


def picture_of(engine, width, height=1):
    """Draw the top left corner, with spaces between the rows."""
    tiles = {actor.cell: actor.tile for actor in engine.actors()}
    rows = [range(SIZE * y, SIZE * y + width) for y in range(height)]
    return " ".join(
        "".join(symbol(tiles.get(cell, engine.ground(cell)[0])) for cell in row) for row in rows
    )
