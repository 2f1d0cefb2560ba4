from tests.support.chips import engine_from_picture
from tilecade.chips import Ruleset
from tilecade.chips.solver.planner.search import Planner
from tilecade.chips.solver.planner.strategy import Strategy


def test_a_bucket_that_a_random_pick_emptied_is_queued_again_when_it_gets_work():
    engine = engine_from_picture(Ruleset.MS, "w.@.! .~f&. $.!.$ ##### X")
    strategy = Strategy(
        effort_cost=0, stale_cost=10, repeat_cost=10, noise=6, random_percent=50, bucket_width=30
    )
    planner = Planner(engine, strategy, 2, 50)
    while not planner.is_exhausted():
        assert planner.advance() is None
