import doctest

import pytest

from tests.support.blocks import HADES, MATRIX, MODERN
from tests.support.needs import REPOSITORY
from tilecade.blocks.bot.search import Search, Situation, best_choices, situation_in
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.engine.rotation import FULL_SPIN
from tilecade.blocks.moves import board_from_rows, placements, spawned

SLOT = "####...... ###...#### ####.#####"
WELL = "#########. " * 4


def situation(picture, pieces, held=".", rules=MODERN, **more):
    rows = board_from_rows(picture.split()[::-1], rules).rows
    current, *queue = map(LETTERS.index, pieces)
    return Situation(rows, spawned(rules, rows, current), LETTERS.index(held), queue, **more)


def lines_cleared(now, choice, rules=MODERN):
    rows = list(now.rows)
    for x, y in choice.placement.cells(MODERN):
        rows[y] |= 1 << x
    return rows.count((1 << rules.width) - 1)


def test_a_t_is_spun_into_its_slot():
    now = situation(SLOT, "T")
    best = best_choices(MODERN, now)[0]
    assert (best.placement.spin, lines_cleared(now, best)) == (FULL_SPIN, 2)


def test_a_roof_is_built_for_a_t_that_is_coming():
    now = situation("###...#### ####.#####", "OT", can_hold=False)
    assert {(3, 2), (5, 2)} & set(best_choices(MODERN, now, width=30)[0].placement.cells(MODERN))


@pytest.mark.parametrize(("pieces", "held"), [("S", "I"), ("SI", ".")])
def test_hold_brings_out_the_bar_for_four_rows(pieces, held):
    now = situation(WELL, pieces, held)
    best = best_choices(MODERN, now, depth=1)[0]
    assert best.hold and lines_cleared(now, best) == 4


def test_there_is_no_hold_once_it_is_used_or_where_the_rules_have_none():
    used = best_choices(MODERN, situation(WELL, "SI", can_hold=False))
    classic = best_choices(HADES, situation(WELL, "SI", rules=HADES))
    assert {choice.hold for choice in used} == {choice.hold for choice in classic} == {False}


def test_a_chain_is_kept_until_grey_rows_make_digging_urgent():
    calm = situation("#########. " * 2, "I", back_to_back=True)
    attacked = calm._replace(incoming=14)
    assert lines_cleared(calm, best_choices(MODERN, calm)[0]) == 0
    assert lines_cleared(attacked, best_choices(MODERN, attacked)[0]) == 2


def test_the_top_row_of_the_matrix_is_avoided():
    now = situation("#######. " * 3 + "######.. " + ".####... " * 2, "L", rules=MATRIX)
    assert max(y for _, y in best_choices(MATRIX, now)[0].placement.cells(MATRIX)) < 7


def test_every_placement_is_ranked_once():
    now = situation(SLOT, "TSZ", can_hold=False)
    ranked = [choice.placement for choice in best_choices(MODERN, now)]
    assert sorted(ranked) == sorted(placements(MODERN, now.rows, now.current, half_turns=False))


def test_slicing_never_changes_the_answer():
    now = situation(SLOT, "SZLTIO")
    search = Search(MODERN, now)
    search.advance(1_000_000)
    assert search.finished and search.choices() == best_choices(MODERN, now)


def test_a_piece_that_does_not_fit_has_no_choices():
    assert best_choices(MODERN, situation("#########. " * 22, "TS")) == []


@pytest.mark.parametrize("size", ["depth", "width"])
def test_a_search_of_no_size_is_refused(size):
    with pytest.raises(ValueError, match="at least 1"):
        best_choices(MODERN, situation(SLOT, "T"), **{size: 0})


def test_the_example_in_the_docs_runs():
    failed, attempted = doctest.testfile(
        str(REPOSITORY / "docs" / "bots.md"), module_relative=False, encoding="utf-8"
    )
    assert attempted and not failed


def test_keeping_the_last_search_saves_work_and_changes_no_answer():
    game, last, steps = Game(MODERN, 1), None, [0, 0]
    for _ in range(12):
        searches = [Search(MODERN, situation_in(game, True), last=each) for each in (None, last)]
        for index, search in enumerate(searches):
            while not search.finished:
                search.advance(100)
                steps[index] += 1
        last = searches[1]
        assert searches[0].choices() == last.choices()
        game.place(*last.choices()[0].placement)
    assert steps[1] < 0.9 * steps[0]
