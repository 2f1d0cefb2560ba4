from tests.support.chips import engine_from_picture
from tilecade.chips import Ruleset
from tilecade.chips.solver.planner import Planner
from tilecade.chips.solver.styles import Style


def test_a_camp_that_a_whim_emptied_is_queued_again_when_it_gets_work():
    engine = engine_from_picture(Ruleset.MS, "w.@.! .~f&. $.!.$ ##### X")
    style = Style(fatigue=0, staleness=10, repetition=10, noise=6, whims=50, grain=30)
    planner = Planner(engine, style, 2, 50)
    while not planner.is_exhausted():
        assert planner.advance() is None
