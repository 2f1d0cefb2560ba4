"""Where settings and data live. `TILECADE_HOME` moves both."""

import os
from pathlib import Path

import platformdirs


def config_dir() -> Path:
    if home := _home():
        return home
    return platformdirs.user_config_path("tilecade", appauthor=False)


def data_dir() -> Path:
    if home := _home():
        return home
    return platformdirs.user_data_path("tilecade", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("TILECADE_HOME")
    # Path.expanduser raises for an unknown user; this one leaves the name as it is.
    return Path(os.path.expanduser(home)) if home else None  # noqa: PTH111
