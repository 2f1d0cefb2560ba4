"""Both games as Gymnasium and PettingZoo environments (docs/learning.md).

Importing this registers their ids. What is named here is public; the submodules are not.
"""

from importlib.util import find_spec

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ModuleNotFoundError(
        "the environments need an extra: in tilecade's folder, run pip install '.[envs]'"
    )

from gymnasium import register

from tilecade.envs.blocks import BlocksKeysEnv, BlocksPlacementsEnv
from tilecade.envs.chips import ChipsEnv
from tilecade.envs.versus import VersusEnv

__all__ = ["BlocksKeysEnv", "BlocksPlacementsEnv", "ChipsEnv", "VersusEnv"]

register("tilecade/BlocksKeys-v0", "tilecade.envs:BlocksKeysEnv")
register("tilecade/BlocksPlacements-v0", "tilecade.envs:BlocksPlacementsEnv")
register("tilecade/Chips-v0", "tilecade.envs:ChipsEnv")
