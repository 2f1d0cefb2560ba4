"""Both games as Gymnasium and PettingZoo environments (docs/learning.md).

Importing this registers their ids. What is named here is public; the submodules are not.
"""

from importlib.util import find_spec

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ModuleNotFoundError(
        "the environments need an extra: in tilecade's folder, run pip install '.[envs]'"
    )

from gymnasium import register

from tilecade.envs.blocks import BlocksAfterstatesEnv, BlocksKeysEnv, BlocksPlacementsEnv
from tilecade.envs.chips import ChipsEnv
from tilecade.envs.vector import BlocksPlacementsVectorEnv
from tilecade.envs.versus import VersusEnv

__all__ = [
    "BlocksAfterstatesEnv",
    "BlocksKeysEnv",
    "BlocksPlacementsEnv",
    "BlocksPlacementsVectorEnv",
    "ChipsEnv",
    "VersusEnv",
]

for _name in ("BlocksKeys", "BlocksPlacements", "BlocksAfterstates", "Chips"):
    # Gymnasium's own wrappers would hide `action_masks`.
    register(
        f"tilecade/{_name}-v0",
        f"tilecade.envs:{_name}Env",
        order_enforce=False,
        disable_env_checker=True,
    )
