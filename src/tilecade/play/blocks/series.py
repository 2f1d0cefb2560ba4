"""Games played one after another with the same choices, and what is kept of each."""

import os
import time
from dataclasses import dataclass, field
from pathlib import Path

from tilecade.blocks import replay_file
from tilecade.blocks.engine import events
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.modes import COUNTDOWN_FRAMES, VERSUS, Mode, Player, Ranking, Setup
from tilecade.blocks.replay import Replay
from tilecade.play.app import App
from tilecade.play.blocks.keymap import handling_from
from tilecade.store import options
from tilecade.store.files import StoreError, write_atomically
from tilecade.store.games import GameRecord, Games
from tilecade.text import fit_name

DEFAULT_NAMES = {"name": "Player", "player1": "Player 1", "player2": "Player 2"}


def remembered_name(app: App, key: str) -> str:
    return fit_name(app.database.recall(key, "")) or DEFAULT_NAMES[key]


def winner_of(replay: Replay) -> int | None:
    endings = [result.ending for result in replay.results]
    return endings.index(events.SURVIVED) if events.SURVIVED in endings else None


@dataclass
class Series:
    rules: Rules
    mode: Mode
    level: int
    seed: int | None = None  # a new one for each game, if none is given
    record_to: Path | None = None
    wins: list[int] = field(default_factory=lambda: [0, 0])
    _recorded: bool = False

    def next_setup(self, app: App) -> Setup:
        handling = handling_from(app.settings, self.mode)
        keys = ("player1", "player2") if self.mode is VERSUS else ("name",)
        return Setup(
            self.rules,
            self.mode,
            int.from_bytes(os.urandom(4)) if self.seed is None else self.seed,
            self.level,
            tuple(Player(remembered_name(app, key), handling) for key in keys),
            COUNTDOWN_FRAMES,
            app.settings.get(options.MESSINESS) if self.rules.modern else 0,
            first_loss_ends=not self.rules.modern,
        )

    def keep(self, app: App, replay: Replay, abandoned: bool = False) -> int | None:
        """Store a game that has ended, and return its id. A failure costs only the save."""
        played = any(result.pieces for result in replay.results)
        if (winner := winner_of(replay)) is not None:
            self.wins[winner] += 1
        data = replay_file.encode(replay)
        if self.record_to and (played or not self._recorded):
            self._recorded = True
            try:
                write_atomically(self.record_to, data)
            except StoreError as error:
                app.report(str(error))
        try:
            return Games(app.database).add(_record(replay, abandoned), data) if played else None
        except StoreError as error:
            app.report(str(error))
            return None


def _record(replay: Replay, abandoned: bool) -> GameRecord:
    setup, winner = replay.setup, winner_of(replay)
    result = replay.results[winner or 0]
    ranked = {
        Ranking.SCORE: result.score > 0,
        Ranking.TIME: result.ending == events.GOAL,
        Ranking.WINS: winner is not None,
        Ranking.NONE: False,
    }[setup.mode.ranking]
    return GameRecord(
        rules=setup.rules.name,
        mode=setup.mode.name,
        name=setup.players[winner or 0].name,
        score=result.score,
        lines=result.lines,
        level=result.level,
        pieces=result.pieces,
        frames=result.frames,
        ranked=ranked and not abandoned,
        played_at=int(time.time()),
    )
