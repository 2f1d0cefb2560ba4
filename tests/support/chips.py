"""Levels drawn in text, with the standard characters."""

from tilecade.chips.definitions.catalogue import CLASSIC
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.engine.codes import CELLS, SIZE
from tilecade.chips.model.level import Level, Point, Wire
from tilecade.chips.runs.start import start_engine

symbol = CLASSIC.symbol_of
MOVES = {"U": 1, "L": 2, "D": 4, "R": 8, ".": 0}


def level_from_picture(picture, legend=None, traps=(), clones=(), **fields):
    """The picture goes in the top left corner, and the rest is wall.

    `legend` gives further characters a tile, or a (top, bottom) pair. Wires are pairs of (x, y).
    Monsters are listed in reading order, unless `monsters` says otherwise.
    """
    meanings = dict(CLASSIC.symbols) | (legend or {})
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
    top, _ = engine.ground()
    return " ".join("".join(symbol(tiles.get(cell, top[cell])) for cell in row) for row in rows)


def ground_of(engine):
    """Return each cell's upper and lower tile."""
    return list(zip(*engine.ground(), strict=True))


def random_level(chance, odd=False):
    """A crowded room. An odd one has buried tiles, unused codes and any number of players."""
    creatures = [Tile.BLOCK, *range(0x0E, 0x12), *range(Tile.BUG_NORTH, Tile.BLUE_KEY)]
    terrain = sorted(set(CLASSIC.symbols.values()) - {*creatures, Tile.PLAYER_SOUTH})
    buttons = [Tile.RED_BUTTON, Tile.BROWN_BUTTON, Tile.TRAP, Tile.CLONE_MACHINE, Tile.TELEPORT]
    terrain += [Tile.FLOOR] * 40 + buttons * 3
    room = [Point(x, y) for x in range(9) for y in range(9)]
    top, bottom = bytearray([Tile.WALL] * CELLS), bytearray(CELLS)
    for x, y in room:
        stack = (chance.choice(terrain), Tile.FLOOR)
        if odd and chance.random() < 0.2:
            stack = (chance.randrange(0x74), chance.randrange(0x74))
        elif (x, y) == (4, 4):
            stack = (Tile.PLAYER_SOUTH, Tile.FLOOR)
        elif stack[0] == Tile.CLONE_MACHINE or chance.random() < 0.1:
            stack = (chance.choice(creatures), stack[0])
        top[SIZE * y + x], bottom[SIZE * y + x] = stack

    def wires(button, target):
        def holding(tile):
            return [p for p in room if tile in (top[SIZE * p.y + p.x], bottom[SIZE * p.y + p.x])]

        targets = [*holding(target), chance.choice(room)]
        return tuple(Wire(point, chance.choice(targets)) for point in holding(button))

    return Level(
        password="TEST",
        time_limit=chance.choice([0, 0, 8]),
        top=bytes(top),
        bottom=bytes(bottom),
        trap_wires=wires(Tile.BROWN_BUTTON, Tile.TRAP),
        clone_wires=wires(Tile.RED_BUTTON, Tile.CLONE_MACHINE),
        monsters=tuple(chance.sample(room, 70)),
    )


def random_moves(chance, count):
    """Keys, diagonals and nearby clicks."""
    moves = [0] * 12 + [1, 2, 4, 8] * 3 + [3, 6, 9, 12, 196, 198, 234, 156]
    return chance.choices(moves, k=count)


def state_of(engine):
    """All that can be seen of a game."""
    return (
        (engine.tick, engine.time, engine.outcome, engine.cause, engine.over, engine.random),
        (engine.chips_needed, engine.items[:], engine.waiting, engine.events[:]),
        engine.ground(),
        engine.actors(),
    )
