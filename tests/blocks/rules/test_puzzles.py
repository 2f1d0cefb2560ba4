"""The built-in puzzles can be solved, and not by a route that skips their idea."""

from collections import Counter

import pytest

from tilecade import blocks
from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import RELEASE, STEP_DOWN
from tilecade.blocks.match.match import Match
from tilecade.blocks.match.modes import Setup
from tilecade.blocks.rules.modes import MODES
from tilecade.blocks.rules.rule_sets import usual_rules

PUZZLES = {puzzle.title: puzzle for puzzle in MODES.built_in("puzzles").puzzles}
TURNS = {blocks.Key.ROTATE, blocks.Key.ROTATE_BACK, blocks.Key.HALF_TURN}


def start(puzzle):
    return blocks.Game(board=puzzle.field, queue=puzzle.queue)


def solutions(puzzle, allows=lambda game, placement: True, spare=0):
    """Yield lists of placements. Only routes that cannot reach the goal are left untried."""
    cells = sum(cell.isalpha() for cell in puzzle.field) + 4 * (len(puzzle.queue) - spare)
    most_rows, hopeless = cells // 10, set()

    def onward(game, left, spins, combo):
        rows, count = game.board.rows, left.total() - spare
        is_cleared = not (puzzle.clear_field and rows)
        if is_cleared and game.lines >= puzzle.rows and spins <= 0 and combo > puzzle.combo:
            yield []
            return
        gaps = sorted(10 - row.bit_count() for row in rows) + [10] * puzzle.rows
        state = (rows, game.piece, game.hold, count, game.lines, spins, combo, game.combo)
        if (
            not count
            or state in hopeless
            or spins > left["T"]
            or sum(gaps[: max(0, puzzle.rows - game.lines)]) > 4 * count
            or max(combo, game.combo + count) <= puzzle.combo
        ):
            return
        hopeless.add(state)
        for placement in game.legal_placements():
            top = max(y for _, y in placement.cells) + game.lines
            if not left[placement.piece] or (puzzle.clear_field and top >= most_rows):
                continue
            is_spin = placement.spin != "none"
            if (count == 1 and spins > is_spin) or not allows(game, placement):
                continue
            after = game.copy()
            spun = bool(after.play(placement).lines and is_spin)
            others = left - Counter(placement.piece)
            for rest in onward(after, others, spins - spun, max(combo, after.combo)):
                hopeless.discard(state)
                yield [placement, *rest]

    return onward(start(puzzle), Counter(puzzle.queue), puzzle.spins, 0)


def without_hold(game, placement):
    return placement.piece == game.piece


def dropped_straight(game, placement):
    heights = game.board.heights()
    return all(y >= heights[x] for x, y in placement.cells)


def without_twists(game, placement):
    if dropped_straight(game, placement):
        return True
    keys = game.keys_for(placement)
    return not TURNS.intersection(keys[keys.index(blocks.Key.DOWN) :])


def inputs_for(key):
    step = [STEP_DOWN] if key == blocks.Key.DOWN else []
    return [int(key), *step, key + RELEASE]


def test_there_are_twenty_and_each_is_remembered_apart():
    assert len({puzzle.digest for puzzle in PUZZLES.values()}) == 20


@pytest.mark.parametrize("title", PUZZLES)
def test_a_puzzle_is_solved_by_keys(title):
    puzzle = PUZZLES[title]
    game, match = start(puzzle), Match(Setup(usual_rules(), puzzle, 0, 1))
    for number, placement in enumerate(next(solutions(puzzle)), 1):
        keys = game.keys_for(placement)
        if number == len(puzzle.queue):  # the last piece leaves hold by itself
            keys = [key for key in keys if key != blocks.Key.HOLD]
        match.step([[code for key in keys for code in inputs_for(key)]])
        while not (match.over or match.games[0].piece):
            match.step([[]])
        game.play(placement)
    (result,) = match.results()
    assert (result.ending, result.pieces) == (events.GOAL, len(puzzle.queue))


@pytest.mark.parametrize("title", PUZZLES)
def test_no_piece_can_be_spared(title):
    assert next(solutions(PUZZLES[title], spare=1), None) is None


@pytest.mark.parametrize(
    ("title", "shortcut"),
    [
        ("Save it for later", without_hold),
        ("Under the eaves", dropped_straight),
        ("Snake in the grass", without_twists),
        ("Round the corner", without_twists),
        ("Ship in a bottle", without_twists),
        ("Double twist", without_twists),
    ],
)
def test_a_puzzle_needs_its_idea(title, shortcut):
    assert next(solutions(PUZZLES[title], shortcut), None) is None


@pytest.mark.parametrize(
    ("title", "rows"), [("Raise the roof", [2]), ("Scaffolding", [3]), ("Back to back", [2, 2])]
)
def test_a_slot_to_build_gives_only_the_spins_that_are_asked_for(title, rows):
    for placements in solutions(PUZZLES[title]):
        game = start(PUZZLES[title])
        clears = [(game.play(each).lines, each.spin) for each in placements]
        assert [each for each in clears if each[0]] == [(count, "full") for count in rows]
