"""A Lynx game, and its tick: upkeep, deciding, moving, teleporting, signals, the clock.

Deciding, moving and teleporting each go through the slots from the last to the first, so the
player always comes last, and sees all that the others have done.
"""

from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Actor, Engine, Setting
from tilecade.chips.engine.codes import LAST_TICK, RUNNING, SIZE, TIMED_OUT, WON
from tilecade.chips.engine.lynx.animations import ENDING_TICKS, lose
from tilecade.chips.engine.lynx.buttons import tell_tanks, toggle_walls, turn_tanks
from tilecade.chips.engine.lynx.deciding import decide_all
from tilecade.chips.engine.lynx.moving import move_all
from tilecade.chips.engine.lynx.set_up import fixtures_of, player_of, populate, refusals, terrain_of
from tilecade.chips.engine.lynx.signals import signal_all
from tilecade.chips.engine.lynx.state import NOBODY, NOWHERE, Creature, State
from tilecade.chips.engine.lynx.tables import Tables
from tilecade.chips.engine.lynx.teleports import teleport_all
from tilecade.chips.errors import UnplayableError


def start_lynx(
    setting: Setting, tables: Tables, seed: int, stepping: int, force_direction: int
) -> Engine:
    """May raise UnplayableError."""
    if refused := refusals(setting, tables):
        cell, cause = refused[0]
        place = "" if cell == NOWHERE else f" at ({cell % SIZE}, {cell // SIZE})"
        raise UnplayableError(f"Lynx cannot play this level: {cause}{place}")
    terrain = terrain_of(setting, tables)
    fixtures = fixtures_of(setting, tables, terrain)
    game = LynxGame(setting, seed, stepping, tables, fixtures, player_of(setting, tables))
    game.force_direction = force_direction & 3
    populate(game, terrain)
    return game


class LynxGame(State):
    def step(self) -> None:
        if self.events:
            self.events = []
        self.move_mattered = False
        self._keep_up()
        decide_all(self)
        move_all(self)
        if self.blue_presses:
            tell_tanks(self)
        if self.teleports_pending:
            teleport_all(self)
        if self.signals or self.tables.periods:
            signal_all(self)
        self._wrap_up()

    def _keep_up(self) -> None:
        if self.countdown == 0:
            if self.outcome == WON:
                self.countdown = ENDING_TICKS
            elif self.is_out_of_time() or self.tick >= LAST_TICK:
                lose(self, TIMED_OUT, codes.UNHARMED, codes.PERISHED)
        if self.tanks_pending:
            turn_tanks(self)
        if self.toggle_pending:
            toggle_walls(self)
        self.target_cell = NOWHERE
        self.leaver = NOBODY

    def _wrap_up(self) -> None:
        if self.outcome == RUNNING:
            self.time = self.tick
        else:
            # A win is noticed only in the next tick, and the clock counts that one too.
            self.time = self.decided_tick + (1 if self.outcome == WON else 0)
            if self.countdown > 0:
                self.countdown -= 1
                self.over = self.countdown == 0 or self.tick >= LAST_TICK
        self.tick += 1

    def copy(self) -> Engine:
        twin = LynxGame(self.setting, 0, self.stepping, self.tables, self.fixtures, self.player)
        self.copy_state_to(twin)
        return twin

    def player_cell(self) -> int:
        return self.player.cell

    def ground(self) -> tuple[bytes, bytes]:
        return bytes(self.terrain), bytes([codes.FLOOR]) * codes.CELLS

    def actors(self) -> list[Actor]:
        return [
            Actor(
                self._tile_of(each), each.cell, each.heading, each.behind, each.speed, not each.slot
            )
            for each in reversed(self.creatures)
            if each.alive
        ]

    def _tile_of(self, creature: Creature) -> int:
        if creature.kind == codes.BLOCK:
            return codes.BLOCK
        is_swimming = creature.kind == codes.PLAYER and self.terrain[creature.cell] == codes.WATER
        return (codes.SWIMMER if is_swimming else creature.kind) + creature.facing

    def shows_hint(self) -> bool:
        return (
            self.player.behind == 0 and self.tables.tiles[self.terrain[self.player.cell]].shows_hint
        )
