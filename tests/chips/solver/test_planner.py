from tests.support.chips import engine_from_picture
from tilecade.chips import Ruleset
from tilecade.chips.solver.actions import first_run
from tilecade.chips.solver.planner.search import Planner
from tilecade.chips.solver.planner.strategy import Strategy


def test_a_bucket_that_a_random_pick_emptied_is_queued_again_when_it_gets_work():
    engine = engine_from_picture(Ruleset.MS, "w.@.! .~f&. $.!.$ ##### X")
    strategy = Strategy(
        effort_cost=0, stale_cost=10, repeat_cost=10, noise=6, random_percent=50, bucket_width=30
    )
    planner = Planner(first_run(engine), strategy, 2, 50)
    for _ in range(3000):
        assert planner.is_exhausted() or planner.advance() is None
