"""The blocks library beside botris-interface and tetris-gymnasium, on the same work.

Run from the repository's root, after `make compiled`: python -m benchmarks.bench_library
The first run installs the peers from PyPI into build/peers. Later ones take a minute.
A generation lists the placements of the piece in play and of the one in hold. The peer's fastest
Python generator sets that target; it returns keys too, which ours finds only when asked.
The exit status is 1 if a target is missed.
"""

import json
import os
import random
import subprocess
import sys
import venv
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np

from benchmarks.library_timing import STEPS, rate, steps_a_second
from benchmarks.processes import FORMS, value_from
from tests.support.needs import REPOSITORY
from tilecade import blocks
from tilecade.envs import BlocksPlacementsVectorEnv

PEERS = ["botris-interface==0.1.21", "tetris-gymnasium==0.3.1"]
PEERS_HOME = REPOSITORY / "build" / "peers"
PEERS_PYTHON = PEERS_HOME / ("Scripts" if os.name == "nt" else "bin") / "python"
NATIVE_PEER = "botris-interface==0.3.1rc0"  # its releases have no C++
NATIVE_HOME = PEERS_HOME / "native"
SEED = 1
BATCH = 16
PIECES = 100
PIECES_BETWEEN_POSITIONS = 5
TARGETS = {
    "pure": {"placements": 2, "generations": 10, "steps": 20},
    "compiled": {"placements": 8, "generations": 50, "steps": 100, "batched steps": 400},
}


def bot_game() -> tuple[list[blocks.Placement], dict[str, Any]]:
    """Return the placements of a game by our bot, and the same game as the peers are given it."""
    game, placements, boards, positions = blocks.Game(seed=SEED), [], [], []
    pieces = [game.piece, *game.queue]
    for count in range(PIECES):
        if count % PIECES_BETWEEN_POSITIONS == 0:
            positions.append([str(game.board), game.piece, game.hold or game.queue[0]])
        placements.append(game.suggest())
        dealt = 2 if game.hold is None and placements[-1].piece != game.piece else 1
        game.play(placements[-1])
        pieces += game.queue[-dealt:]
        boards.append(str(game.board))
    return placements, {"pieces": pieces, "boards": boards, "positions": positions}


def ours() -> dict[str, float]:
    placements, record = bot_game()

    def replay(place: Any) -> None:
        game = blocks.Game(seed=SEED)
        for placement in placements:
            place(game, placement)

    games = [
        blocks.Game(board=board, queue=piece, hold=other)
        for board, piece, other in record["positions"]
    ]
    return {
        "placements": rate(lambda: replay(blocks.Game.play), PIECES),
        "pushes": rate(lambda: replay(blocks.Game.push), PIECES),
        "generations": rate(lambda: [game.legal_placements() for game in games], len(games)),
        "steps": steps_a_second(gymnasium.make("tilecade.envs:tilecade/BlocksPlacements-v0")),
        "batched steps": batched_steps_a_second(),
    }


def batched_steps_a_second() -> float:
    env, chance = BlocksPlacementsVectorEnv(BATCH), random.Random(1)
    info, batches = env.reset(seed=SEED)[1], []
    for _ in range(STEPS):
        legal = [mask.nonzero()[0] if mask.any() else [0] for mask in info["action_mask"]]
        batches.append(np.array([chance.choice(each) for each in legal]))
        info = env.step(batches[-1])[4]
    return rate(
        lambda: [env.reset(seed=SEED), *(env.step(each)[1] for each in batches)], BATCH * STEPS
    )


def install(folder: Path, *arguments: str | Path) -> None:
    """Run pip in the peers' environment, unless `folder` shows that it has done just this."""
    stamp, wanted = folder / "installed", " ".join(map(str, arguments))
    if not PEERS_PYTHON.exists():
        venv.create(PEERS_HOME, with_pip=True)
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != wanted:
        subprocess.run([PEERS_PYTHON, "-m", "pip", "install", "--quiet", *arguments], check=True)
        stamp.write_text(wanted, encoding="utf-8")


def theirs(module: str, search_path: Path | str = "") -> dict[str, Any]:
    output = subprocess.check_output(
        [PEERS_PYTHON, "-m", f"benchmarks.{module}"],
        input=json.dumps(bot_game()[1]),
        env=os.environ | {"PYTHONPATH": str(search_path)},
        text=True,
    )
    return json.loads(output)


def main() -> int:
    install(PEERS_HOME, *PEERS)
    install(NATIVE_HOME, "--no-deps", "--upgrade", "--target", NATIVE_HOME, NATIVE_PEER)
    print(f"{NATIVE_PEER}, a pre-release that sets no target, a second:")
    for name, figure in theirs("library_peers_native", NATIVE_HOME).items():
        print(f"  {figure:9,.0f} generations (C++ god_movegen, {name})")
    peer = theirs("library_peers")
    print(f"{PEERS[0]}, a second:")
    print(f"  {peer['keys']:9,.0f} placements by keys (execute_moves)")
    print(f"  {peer['unchecked']:9,.0f} placements with no check (dangerously_drop_piece)")
    for name, figure in peer["generators"].items():
        print(f"  {figure:9,.0f} generations ({name})")
    print(f"{PEERS[1]}, a second:\n  {peer['steps']:9,.0f} steps (GroupedActionsObservations)")
    bars = {
        "placements": peer["keys"],
        "generations": max(peer["generators"].values()),
        "steps": peer["steps"],
        "batched steps": peer["steps"],
    }
    missed = False
    for form in FORMS:
        figures = value_from(form, ours)
        print(f"tilecade, {form}, a second:")
        for name, target in TARGETS[form].items():
            times = figures[name] / bars[name]
            verdict = "met" if times >= target else "MISSED"
            print(f"  {figures[name]:9,.0f} {name}: {times:.1f} times (target {target}, {verdict})")
            missed |= times < target
        unchecked = figures["placements"] / peer["unchecked"]
        print(f"  {figures['pushes']:9,.0f} placements that can be taken back (push)")
        print(f"  placements are {unchecked:.1f} times the peer's unchecked ones")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
