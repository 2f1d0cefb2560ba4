import multiprocessing
import subprocess
import sys
from functools import partial

import pytest

from tests.support.chips import MOVES, level_from_picture
from tests.support.waiting import PATIENCE_SECONDS, wait_for
from tilecade.chips import Ruleset
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.solver import solve, solve_after
from tilecade.desktop.platform import Workers
from tilecade.play.chips.advice import route_of
from tilecade.play.platform import WorkError

ENDLESS = "r@RRX"  # neither won nor proved lost


def search_from(timeline, seconds):
    so_far = timeline.level, timeline.solution(), timeline.engine.tick
    return Workers().compute(partial(solve_after, *so_far, seconds=seconds))


def endless_search():
    return search_from(Timeline(level_from_picture(ENDLESS), Ruleset.MS), 100)


def test_a_search_goes_on_from_the_present_tick():
    level = level_from_picture("$.@SX", chips_needed=1)
    timeline = Timeline(level, Ruleset.MS)
    timeline.push(MOVES["L"])
    search = search_from(timeline, 60)
    wait_for(search.done)
    answer = search.result()
    assert answer.solution.moves[0] == (0, MOVES["L"])
    assert route_of(level, answer.solution, from_tick=1) == [1, 0, 1, 2, 3, 4]


def test_cancelling_gives_up_and_ends_the_process():
    others = set(multiprocessing.active_children())
    search = endless_search()
    assert not search.done()
    search.cancel()
    with pytest.raises(WorkError):
        search.result()
    wait_for(lambda: set(multiprocessing.active_children()) <= others)


def test_a_search_dies_with_its_parent():
    script = """
import os, time
from tests.desktop.test_process_job import endless_search
search = endless_search()
time.sleep(0.2)
os._exit(7)
"""
    # The child shares the output pipes, so they close only when it too has ended.
    command = [sys.executable, "-c", script]
    assert subprocess.run(command, capture_output=True, timeout=PATIENCE_SECONDS).returncode == 7


@pytest.mark.parametrize("ruleset", Ruleset)
def test_a_route_has_each_cell_of_a_slide(ruleset):
    level = level_from_picture("@--X")
    assert route_of(level, solve(level, ruleset).solution) == [0, 1, 2, 3]
