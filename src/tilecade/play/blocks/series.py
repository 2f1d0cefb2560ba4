"""Games played one after another with the same choices, and what is kept of each."""

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from tilecade.blocks.engine import events
from tilecade.blocks.engine.rules import PLAYERS, Rules
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.match import places
from tilecade.blocks.match.modes import COUNTDOWN_FRAMES, Player, Setup
from tilecade.blocks.match.position import Position
from tilecade.blocks.match.replay import Replay
from tilecade.blocks.rules.mode import Mode, Ranking
from tilecade.net.bots.opponents import BotSeat
from tilecade.play.app import App
from tilecade.play.blocks.controls.keymap import handling_from
from tilecade.store.database.games import GameRecord, Games
from tilecade.store.files import StoreError
from tilecade.store.originals import rewrite_file
from tilecade.store.settings import options
from tilecade.text import fit_name

DEFAULT_NAMES = {"name": "Player", "player1": "Player 1", "player2": "Player 2"}

_WINS = (events.SURVIVED, events.GOAL, events.TIME_UP)


def is_solved(app: App, puzzle: Mode) -> bool:
    return bool(app.database.recall(f"solved.{puzzle.digest}", ""))


def remembered_name(app: App, key: str) -> str:
    return fit_name(app.database.recall(key, "")) or DEFAULT_NAMES[key]


def winner_of(replay: Replay) -> int | None:
    ranks = places(replay.results)
    first = ranks.index(1)
    endings = [result.ending for result in replay.results]
    # Over a network the winner may top out too: later than the rest, or nearer to the goal.
    was_played_out = replay.setup.networked and events.CUT_OFF not in endings
    has_won = endings[first] in _WINS or (was_played_out and endings[first] in events.TOP_OUTS)
    return first if has_won and ranks.count(1) == 1 and replay.setup.mode.is_versus else None


@dataclass
class Series:
    rules: Rules
    mode: Mode
    level: int
    seed: int | None = None  # a new one for each game, if none is given
    record_to: Path | None = None
    bot: BotSeat | None = None  # the second player in versus
    position: Position | None = None
    puzzles: tuple[Mode, ...] = ()  # the list that the mode is one of
    wins: list[int] = field(default_factory=lambda: [0, 0])

    @property
    def has_known_pieces(self) -> bool:
        return self.seed is not None or self.position is not None

    @property
    def next_puzzle(self) -> Mode | None:
        later = self.puzzles[self.puzzles.index(self.mode) + 1 :] if self.puzzles else ()
        return later[0] if later else None

    def next_setup(self, app: App) -> Setup:
        keys = ("player1", "player2") if self.mode.is_versus and self.bot is None else ("name",)
        players = [
            Player(remembered_name(app, key), handling_from(app.settings, self.mode, seat))
            for seat, key in enumerate(keys)
        ]
        if self.bot is not None:
            players.append(Player(self.bot.name))
        return Setup(
            self.rules,
            self.mode,
            int.from_bytes(os.urandom(4)) if self.seed is None else self.seed,
            self.level,
            tuple(players),
            COUNTDOWN_FRAMES if self.mode.has_gravity or self.mode.is_timed else 0,
            app.settings.get(options.MESSINESS) if self.rules.messiness == PLAYERS else PLAYERS,
            position=self.position,
        )

    def keep(self, app: App, replay: Replay, abandoned: bool = False) -> int | None:
        if (winner := winner_of(replay)) is not None:
            self.wins[winner] += 1
        if self.puzzles and replay.results[0].ending == events.GOAL:
            app.database.remember(f"solved.{replay.setup.mode.digest}", "yes")
        people = range(len(replay.results) - (self.bot is not None))
        rankable = () if abandoned or self.has_known_pieces else people
        return keep_replay(app, replay, self.record_to, rankable)


def keep_replay(
    app: App, replay: Replay, record_to: Path | None, rankable: Sequence[int]
) -> int | None:
    """Store a game that has ended, and return its id. A failure costs only the save.

    Only the `rankable` seats can enter the high scores. An empty game is written nowhere.
    """
    if replay.is_empty:
        return None
    data = replay_file.encode(replay)
    try:
        if record_to:
            for note in rewrite_file(record_to, data):
                app.report(note)
    except StoreError as error:
        app.report(str(error))
    try:
        return Games(app.database).add(_record(replay, rankable), data)
    except StoreError as error:
        app.report(str(error))
    return None


def _record(replay: Replay, rankable: Sequence[int]) -> GameRecord:
    setup, winner = replay.setup, winner_of(replay)
    seat = min(rankable or [0], key=places(replay.results).__getitem__)
    result = replay.results[seat]
    ranked = {
        Ranking.SCORE: result.score > 0,
        Ranking.TIME: result.ending == events.GOAL,
        Ranking.WINS: seat == winner and not (setup.has_handicaps or replay.was_stopped),
        Ranking.NONE: False,
        Ranking.SURVIVAL: True,
    }.get(setup.mode.ranking, result.count > 0)
    return GameRecord(
        rules=setup.rules.name,
        mode=setup.mode.name,
        name=fit_name(setup.players[seat].name),
        score=result.score,
        lines=result.lines,
        level=result.level,
        pieces=result.pieces,
        frames=result.frames,
        ranked=ranked and seat in rankable,
        played_at=int(time.time()),
        rules_digest=setup.rules.digest,
        mode_digest=setup.mode.digest,
        ranking=setup.mode.ranking.value,
        count=result.count,
        grade=result.grade,
    )
