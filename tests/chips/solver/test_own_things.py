import pytest

from tests.support.own_things import own_level
from tilecade import chips
from tilecade.chips import Result, Severity
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.runs.verify import verify
from tilecade.chips.solver import solve_from

AMPLE = 60  # CPU seconds; a search of so few states ends soon
SPIKES = """
[tile.a]
rules = ["enter: destroy", "every 30: become b"]
[tile.b]
rules = ["every 30: become a, destroy"]
"""
SWITCH = """
[tile.a]
admits = ["block"]
rules = ["enter: send open"]
[tile.b]
admits = []
rules = ["signal open: become floor"]
"""


def level(definitions, picture, keys=""):
    return own_level(definitions, picture, {key: key for key in "ab" if key in picture}, keys)


WINNABLE = {
    "waiting for spikes": level(SPIKES, "@a.aX #####"),
    "a block on a switch": level(SWITCH, "....# .B.a# @.bX# #####"),
    "a timer that wins": level("[tile.a]\nrules = ['every 50: win']", "@#a ###"),
    "a monster that wins": level("[tile.exit]\nadmits = ['ball']", "@#X# ##.# ##P# ####"),
    "a bump that wins": level("[tile.a]\nadmits = []\nrules = ['bump: win']", "@a ##"),
    "walls that admit him": level("[tile.wall]\nadmits = ['player']", "@#X"),
    "a player born with a key": level("[creature.player]\ntraits = ['red key']", "@RX ###"),
    "floor that turns into an exit": level(
        "[tile.floor]\nrules = ['leave: become exit']", "@.# ###"
    ),
    "a wall that crumbles": level(
        "[tile.a]\nadmits = []\nrules = ['bump: become floor']", "@aX ###"
    ),
    "a teleport of its own": level("[tile.a]\nfooting = 'teleport'", "@a#aX #####"),
    "one tile for many chips": level("[tile.a]\nrules = ['enter: chip']", "@aSX ####", "chips = 3"),
    "buying time": level(
        "[tile.a]\nrules = ['enter: time +2, become floor']", "a@.......X ##########", "time = 1"
    ),
    "leading a mimic": level("[creature.a]\nmoves = ['mimic']", "...@|X# ####### +..a### #######"),
}
HOPELESS = {
    "nothing wins": level("[tile.exit]\nrules = []", "@X"),
    "a one-way gate": level("[tile.a]\nways = ['west']", "@aX ###"),
    "a walled side": level("[tile.a]\nwalls = ['east']", "@aX ###"),
    "a door with no key": level("[tile.a]\nadmits = ['skates']", "@aX ###"),
    "floor that admits nobody": level("[tile.floor]\nadmits = []", "@.X ###"),
    "too few chips": level("[tile.a]\nlike = 'chip'", "@aSX ####", "chips = 2"),
}


def errors(level):
    return [each for each in chips.check(level, "lynx") if each.severity is Severity.ERROR]


@pytest.mark.parametrize("name", WINNABLE)
def test_it_wins_and_the_checks_find_no_error(name):
    answer = chips.solve(WINNABLE[name], "lynx", seconds=AMPLE)
    assert verify(WINNABLE[name], answer.solution).won
    assert errors(WINNABLE[name]) == []


@pytest.mark.parametrize("name", HOPELESS)
def test_it_is_proved_unsolvable_and_the_checks_agree(name):
    assert chips.solve(HOPELESS[name], "lynx", seconds=0).result is Result.UNSOLVABLE
    assert len(errors(HOPELESS[name])) == 1


def test_running_out_of_states_proves_nothing():
    deadly = level("[tile.a]\nrules = ['enter: burn']", "@aX ###")
    assert chips.solve(deadly, "lynx", seconds=0.1).result is Result.GAVE_UP


def test_it_finds_the_short_cut_that_the_planner_would_walk_round():
    fire = level("[item.a]\ntraits = ['fireproof']", "a@&X# #.#.# #.#.# #.#.# #...# #####")
    steps = 4  # to the item, back, and through the fire
    assert chips.solve(fire, "lynx", seconds=AMPLE).solution.ticks == 4 * steps


def test_it_goes_on_from_the_middle_of_a_step():
    timeline = Timeline(WINNABLE["a block on a switch"], chips.Ruleset.LYNX, seed=3, step=5)
    timeline.push(chips.Move.NORTH)
    solution = solve_from(timeline, seconds=AMPLE).solution
    assert solution.moves[0] == (0, chips.Move.NORTH) and verify(timeline.level, solution).won
