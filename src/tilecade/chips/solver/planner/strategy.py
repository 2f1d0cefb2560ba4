"""The settings of one search. Costs are in the units of `Estimate.work`."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Strategy:
    effort_cost: int  # added to a bucket's priority for every 16 macro moves tried from it
    stale_cost: int  # added to a node that fails the novelty test
    repeat_cost: int  # added to a node for each earlier one that differs only in its monsters
    random_percent: int = 0  # how often a bucket is picked at random, instead of the best
    noise: int = 1  # a random number below this is added to each macro move's rank
    bucket_width: int = 1  # the range of estimated work that one bucket covers
    sweeps: bool = True  # after each macro move, take all that is free
