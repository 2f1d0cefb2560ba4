"""Packs with definitions of their own, written in a few lines."""

from tests.support.chips import play_ticks
from tilecade import chips
from tilecade.chips.runs.start import start_engine

HEAD = 'version = 2\nruleset = "lynx"\n'


def pack_text(definitions, picture="@", legend=None, keys=""):
    """The picture's rows are parted by spaces."""
    rows = "\n".join(picture.split())
    meanings = "".join(f'"{key}" = "{name}"\n' for key, name in (legend or {}).items())
    level = f"[[level]]\npassword = 'TEST'\n{keys}\nmap = '''\n{rows}\n'''\n"
    return f"{HEAD}{definitions}\n{level}[level.legend]\n{meanings}"


def own_level(*parts, **named):
    return chips.decode_text(pack_text(*parts, **named).encode()).levels[0]


class Trial:
    """A Lynx game, seen by the names of its things."""

    def __init__(self, *parts, **named):
        self.level = own_level(*parts, **named)
        self.engine = start_engine(self.level, chips.Ruleset.LYNX)

    def ticks(self, count, move=0):
        play_ticks(self.engine, count, move)
        return self

    def walk(self, moves):
        for move in moves:
            self.ticks(4, {"U": 1, "L": 2, "D": 4, "R": 8, ".": 0}[move])
        return self

    def tile(self, x, y=0):
        return self.level.definitions.name_of(self.engine.terrain[32 * y + x])

    @property
    def player(self):
        return self.engine.player_cell() % 32, self.engine.player_cell() // 32

    @property
    def others(self):
        """Each living monster and block, with its facing, by its place."""
        name_of = self.level.definitions.name_of
        actors = (actor for actor in self.engine.actors() if not actor.is_player)
        return {(actor.cell % 32, actor.cell // 32): name_of(actor.tile) for actor in actors}

    @property
    def held(self):
        return {self.level.definitions.name_of(code): n for code, n in self.engine.held().items()}

    @property
    def outcome(self):
        return ["running", "won", "died", "timed out"][self.engine.outcome]
