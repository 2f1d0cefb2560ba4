import pytest

from tests.support.blocks import BUTTERFLY, HADES, MATRIX, MODERN, draw, picture_of, put
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import DROP, GIVE_UP
from tilecade.blocks.engine.pieces import EAST, I_PIECE
from tilecade.blocks.match.match import Match, places
from tilecade.blocks.match.modes import Player, Setup, SetupError
from tilecade.blocks.rules.library import DefinitionError
from tilecade.blocks.rules.modes import find_mode, modes_of


def start(mode, rules=MODERN, players=1, level=None):
    level = rules.first_level if level is None else level
    mode, seats = find_mode(rules, mode), (Player(),) * players
    return Match(Setup(rules, mode, 7, level, seats, first_loss_ends=rules.first_loss_ends))


def clear_four(match, seat=0):
    game = match.games[seat]
    draw(game, ".#........ " + ".######### " * 4)
    game.piece.kind = I_PIECE
    put(game, -2, 10, EAST)
    match.step([[DROP] if other is game else [] for other in match.games])


@pytest.mark.parametrize(
    ("mode", "quads", "level"), [("sprint", 10, 1), ("marathon", 38, 16), ("dig", 3, 2)]
)
def test_a_goal_ends_the_game(mode, quads, level):
    match = start(mode)
    for _ in range(quads):
        assert not match.over
        clear_four(match)
    assert (match.games[0].ending, match.games[0].level) == (events.GOAL, level)


def test_the_starting_level_stands_until_the_lines_pass_it():
    match = start("endless", level=3)
    levels = []
    for _ in range(40):
        clear_four(match)
        levels.append(match.games[0].level)
    assert (levels[6], levels[7], match.over) == (3, 4, False)


def test_ultra_lasts_two_minutes():
    match = start("ultra")
    while not match.over:
        match.step([[]])
    assert (match.games[0].ending, match.games[0].frames) == (events.TIME_UP, 7200)


def test_dig_never_aligns_neighbouring_holes():
    rows = picture_of(start("dig").games[0])
    assert len(rows) == 10 and all(rows[y] != rows[y + 1] for y in range(9))


def test_the_classics_offer_the_modes_that_need_no_spins_or_combos_but_matrix_only_two():
    every = ["marathon", "sprint", "ultra", "dig", "endless-dig", "survival", "invisible"]
    every += ["practice", "versus"]
    assert list(modes_of(BUTTERFLY)) == every
    assert list(modes_of(HADES)) == [*every[:-1], "finesse", "versus"]  # it has a hard drop
    assert list(modes_of(MATRIX)) == ["marathon", "versus"]


@pytest.mark.parametrize("rules", [MODERN, HADES])
def test_everyone_gets_the_same_pieces_whatever_grey_rows_come(rules):
    first, second = start("versus", rules, 2).games
    second.garbage.add(5, 0)
    second.garbage.take_row()
    assert first.queue.peek(50) == second.queue.peek(50)


@pytest.mark.parametrize(("rules", "rows"), [(MODERN, 4), (HADES, 3)])
def test_grey_rows_go_to_the_next_in_the_ring(rules, rows):
    match = start("versus", rules, 3)
    clear_four(match, seat=2)
    assert [game.garbage.waiting() for game in match.games] == [rows, 0, 0]


def test_under_classic_rules_the_first_loss_ends_the_match_for_everyone():
    match = start("versus", HADES, 4)
    match.step([[], [GIVE_UP], [], []])
    assert not match.over
    match.games[0].tally.score = 40
    match.step([[], [], [DROP] * 20, []])
    endings = [game.ending for game in match.games]
    assert endings == ["survived", "gave_up", "block_out", "survived"]
    assert places(match.results()) == [1, 4, 3, 2]


def test_under_modern_rules_the_ring_closes_until_one_is_left():
    match = start("versus", MODERN, 3)
    match.step([[], [GIVE_UP], []])
    clear_four(match)
    assert (match.over, match.games[2].garbage.waiting()) == (False, 4)
    match.step([[GIVE_UP], [], []])
    assert match.games[2].ending == events.SURVIVED


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        (("sprint", MATRIX), "no 'sprint' mode"),
        (("sprint", MODERN, 2), "sprint is for one player"),
        (("versus", MODERN, 1), "versus is for 2 to 8"),
        (("sprint", MODERN, 1, 5), "always starts at level 1"),
        (("marathon", MODERN, 1, 0), "from 1 to 20, not 0"),
    ],
)
def test_impossible_choices_are_named(choices, message):
    with pytest.raises((SetupError, DefinitionError), match=message):
        start(*choices)
