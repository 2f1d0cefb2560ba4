"""How bench_library times both our code and the peers', so that both are timed alike."""

import random
import time
from collections.abc import Callable
from typing import Any

ROUNDS = 5
SECONDS_A_ROUND = 0.2
STEPS = 100


def rate(work: Callable[[], object], count: int) -> float:
    """Return the best round's items a CPU second, where each call of `work` does `count`."""
    rates = []
    for _ in range(ROUNDS):
        began, calls = time.process_time(), 0
        while (spent := time.process_time() - began) < SECONDS_A_ROUND:
            work()
            calls += 1
        rates.append(calls * count / spent)
    return max(rates)


def steps_a_second(env: Any) -> float:
    """Time the steps and resets of a random agent. Its choices are made before the clock starts."""
    chance, actions = random.Random(1), []
    _, info = env.reset(seed=1)
    for _ in range(STEPS):
        actions.append(int(chance.choice(info["action_mask"].nonzero()[0])))
        _, _, ended, _, info = env.step(actions[-1])
        if ended:
            _, info = env.reset(seed=len(actions))

    def play_again() -> None:
        env.reset(seed=1)
        for count, action in enumerate(actions, 1):
            if env.step(action)[2]:
                env.reset(seed=count)

    return rate(play_again, STEPS)
