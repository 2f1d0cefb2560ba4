"""The ways in which a planner can be set to search. Costs are in the units of `Estimate.work`."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Style:
    fatigue: int  # what sixteen errands that lead no further cost a camp
    staleness: int  # the cost of a stage that has no new fact
    repetition: int  # the cost of a stage that differs from another only in its monsters
    whims: int = 0  # the percentage of turns that go to any camp at all
    noise: int = 1  # errands are ranked with a random error below this
    grain: int = 1  # stages whose work differs by less may share a camp
