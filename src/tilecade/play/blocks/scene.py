"""A match as it is seen and heard, whether played live or replayed."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tilecade.blocks.engine import events, lamps
from tilecade.blocks.engine.board import Board
from tilecade.blocks.engine.controls import FRAMES_A_SECOND, HOLD
from tilecade.blocks.engine.events import Event
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import NORTH
from tilecade.blocks.match.match import Match, places
from tilecade.blocks.match.modes import RACE_CLOSING_FRAMES
from tilecade.blocks.match.referee import rows_to_go
from tilecade.play.app import App
from tilecade.play.blocks import figures
from tilecade.play.blocks.feedback import Feedback, sounds_of
from tilecade.play.blocks.meters import meters_of, stage_of
from tilecade.store.settings import options
from tilecade.store.settings.file import Settings
from tilecade.text import clock, fit_name
from tilecade.ui.looks import look_of
from tilecade.ui.views.blocks import BoardView, MatchView

FRAMES_A_COUNT = 30
_GO_FRAMES = 24
_FRAMES_A_SMALL_PICTURE = 4
_FRAMES_SHOWN_WHEN_OUT = 90
_STANDING = (events.PLAYING, events.SURVIVED, events.CUT_OFF)
_ROWS_SHOWN_ABOVE = 2
_SAFE_SHARE_OF_FIELD = 0.75
_FRAMES_BEFORE_SCROLL = 60
_ROWS_OF_A_DIGIT = 5
_BANNERS = {
    events.GOAL: "COMPLETE",
    events.TIME_UP: "TIME UP",
    events.SURVIVED: "WINNER",
    events.OUT_OF_PIECES: "NO PIECES",
    events.COMBO_BROKEN: "BROKEN",
    events.NO_PERFECT: "MISSED",
    events.LAST_LEVEL: "THE END",
}


def field_view(game: Game, settings: Settings) -> BoardView:
    """Return what can be told from a game alone."""
    rules, board, piece = game.rules, game.board, game.piece
    look = look_of(rules, stage_of(game))
    shown = min(rules.height, rules.visible + (_ROWS_SHOWN_ABOVE if look.open_top else 0))
    cells = bytes(board.cells)
    ready = game.garbage.ready(game.frames)
    previews = (
        min(settings.get(options.PREVIEWS), rules.previews)
        if rules.previews > 1
        else rules.previews
    )
    return BoardView(
        look=look,
        width=rules.width,
        height=rules.visible,
        rows=tuple(cells[y * rules.width : (y + 1) * rules.width] for y in range(shown)),
        piece=game.piece_cells(),
        ghost=piece.ghost_cells()
        if piece and game.level < rules.ghost_below and settings.get(options.GHOST)
        else (),
        lock_fraction=piece.rested / rules.lock_frames if piece and rules.lock_frames else 0.0,
        hold=game.held if HOLD in rules.actions else None,
        hold_used=game.hold_used,
        previews=(*game.queue.copy().peek(previews), *[0] * previews)[:previews],
        shapes=tuple([shapes[NORTH] if shapes else () for shapes in rules.shapes]),
        garbage_ready=ready,
        garbage_young=game.garbage.waiting() - ready,
        blinking=tuple(game.blinking_rows()),
        lamps=_lamps_of(game) if look.has_lamps else None,
        meters=meters_of(game),
        danger=not game.ending
        and board.stack_height + ready > rules.visible * _SAFE_SHARE_OF_FIELD,
        lost=game.ending in events.LOSSES,
    )


def _lamps_of(game: Game) -> bytes:
    picture = bytearray(game.rules.width * game.rules.visible)
    lamps.show_game(game, picture)
    return bytes(picture)


def _without_stack(game: Game, settings: Settings) -> BoardView:
    twin = game.copy()
    twin.board = Board(game.rules.width, game.rules.height, game.rules.shapes)
    return replace(field_view(twin, settings), ghost=())


class Scene:
    def __init__(self, app: App, match: Match, ours: Sequence[int] = ()) -> None:
        """The seats that are `ours` are drawn large and heard. With none, all are heard."""
        self._app = app
        self.match = match
        self.ours = ours
        self.offline: Collection[int] = ()  # the seats whose link is down
        self._feedback = [Feedback() for _ in match.games]
        self.frames_since_end = 0
        self._was_sudden_death = self._is_sudden_death()
        self._frames = self._viewed_at = 0
        self._small_boards: dict[int, tuple[int, BoardView]] = {}  # by seat, with its turn

    def show(self, happened: list[list[Event]], audible: bool = True) -> None:
        """Take in one frame of the match."""
        self.tick()
        sounds: dict[tuple[str, int], None] = {}
        for seat, seat_events in enumerate(happened):
            for event in seat_events:
                self._feedback[seat].note(event, self.match.games[seat])
                if self._is_heard(seat, event):
                    sounds |= dict.fromkeys(sounds_of(event))
        if self._is_sudden_death() and not self._was_sudden_death:
            sounds["blocks.warning", 0] = None
            for feedback in self._feedback:
                feedback.announce("SUDDEN DEATH")
        self._was_sudden_death = self._is_sudden_death()
        if count := self._count_sound():
            sounds[count, 0] = None
        if audible:
            for name, pitch in sounds:
                self._app.speaker.play(name, pitch)

    def tick(self) -> None:
        self._frames += 1
        self.frames_since_end = self.frames_since_end + 1 if self.match.over else 0
        for feedback in self._feedback:
            feedback.tick()

    def view(self) -> MatchView:
        large, small = self._seating()
        caption = figures.caption(self.match.setup)
        if self._is_sudden_death():
            caption = "Sudden death: grey rows rise ever faster"
        if (seconds := self._seconds_of_race_left()) is not None:
            caption = f"The race closes in {clock(seconds)}"
        if self.ours and self.match.over and self.match.can_go_on:
            caption = f"{figures.ENDINGS[self.match.games[0].ending]} Undo, or restart."
        if self._viewed_at == self._frames:  # a game that stands still is shown exactly
            self._small_boards.clear()
        self._viewed_at = self._frames
        others = tuple(map(self._small_board, small))
        return MatchView(caption, tuple(map(self._board, large)), others)

    def _small_board(self, seat: int) -> BoardView:
        """They take turns to be brought up to date, since they are most of a frame's work."""
        turn = (self._frames + seat) // _FRAMES_A_SMALL_PICTURE
        if seat not in self._small_boards or self._small_boards[seat][0] != turn:
            self._small_boards[seat] = turn, self._board(seat)
        return self._small_boards[seat][1]

    def _seating(self) -> tuple[Sequence[int], Sequence[int]]:
        """Return the seats to draw large, and small. With ours out, the live ones take the room."""
        count = len(self.match.games)
        if count > 2 and not self._playing_here():
            live = [seat for seat in range(count) if self._is_live(seat, (events.GOAL,))]
            return (live, ()) if len(live) <= 2 else ((), live)
        after = self.ours[-1] + 1 if self.ours else 0
        rest = [
            seat % count for seat in range(after, after + count) if seat % count not in self.ours
        ]
        return ([*self.ours, *rest], ()) if count <= 2 else (self.ours, rest)

    def _is_live(self, seat: int, or_endings: Collection[str] = ()) -> bool:
        """A board that has ended stays for a moment, so that its end is seen."""
        games = self.match.games
        since = max(game.frames for game in games) - games[seat].frames
        is_standing = games[seat].ending in (*_STANDING, *or_endings)
        return is_standing or since < _FRAMES_SHOWN_WHEN_OUT

    def _playing_here(self) -> bool:
        return any(map(self._is_live, self.ours))

    def _is_sudden_death(self) -> bool:
        setup = self.match.setup
        return 0 < setup.sudden_death <= self.match.frame - setup.countdown

    def _seconds_of_race_left(self) -> int | None:
        """They run from the first finish, while anyone still plays."""
        games = self.match.games
        finishes = [game.frames for game in games if game.ending == events.GOAL]
        if self.match.over or not (self.match.setup.is_race and finishes):
            return None
        left = min(finishes) + RACE_CLOSING_FRAMES - max(game.frames for game in games)
        return max(0, -(-left // FRAMES_A_SECOND))

    def _progress(self, seat: int) -> float | None:
        if not self.match.setup.is_race:
            return None
        mode = self.match.referees[seat].mode
        return 1 - rows_to_go(self.match.games[seat], mode) / max(mode.rows, mode.grey_rows)

    def _is_heard(self, seat: int, event: Event) -> bool:
        if self.ours and (len(self.match.games) <= 2 or self._playing_here()):
            return seat in self.ours
        return len(self.match.games) <= 2 or bool(event.lock and event.lock.rows)

    def _count_sound(self) -> str | None:
        left = self.match.setup.countdown - self.match.frame
        if left == 0:
            return "blocks.go"
        return "blocks.count" if left > 0 and (left + 1) % FRAMES_A_COUNT == 0 else None

    def _board(self, seat: int) -> BoardView:
        match, settings = self.match, self._app.settings
        game, feedback, players = match.games[seat], self._feedback[seat], match.setup.players
        is_hidden = match.setup.mode.invisible and not game.ending
        view = replace(
            (_without_stack if is_hidden else field_view)(game, settings),
            stats=figures.live_figures(match, seat),
            progress=self._progress(seat),
            banner=self._banner(game, seat),
            callouts=feedback.callouts(),
            effects=feedback.effects() if settings.get(options.EFFECTS) else (),
            shake=feedback.shake() if game.rules.has_chains and settings.get(options.SHAKE) else 0,
        )
        if self._scrolls(game):
            view = replace(view, lamps=self._scrolled_count(game))
        if len(players) == 1:
            return view
        name, attacker, target = (
            "" if each is None else fit_name(players[each].name)
            for each in (seat, match.attacker_of(seat), match.target_of(seat))
        )
        return replace(view, name=name, attacker=attacker or (target and "no one"), target=target)

    def _banner(self, game: Game, seat: int) -> str:
        if game.ending:
            if self._scrolls(game):
                return ""
            if game.ending == events.SURVIVED and places(self.match.results())[seat] > 1:
                return "BEATEN" if self.match.setup.mode.has_goal else "SURVIVED"
            if game.ending == events.GOAL and self.match.setup.mode.title:
                return "SOLVED"
            return _BANNERS.get(game.ending, "GAME OVER")
        if seat in self.offline:
            return "NO LINK"
        if game.countdown:
            return str(-(-game.countdown // FRAMES_A_COUNT))
        return "GO" if self.match.setup.countdown and game.frames < _GO_FRAMES else ""

    def _scrolls(self, game: Game) -> bool:
        is_due = self.frames_since_end > _FRAMES_BEFORE_SCROLL
        return is_due and look_of(game.rules).has_lamps and game.rules.visible >= _ROWS_OF_A_DIGIT

    def _scrolled_count(self, game: Game) -> bytes:
        picture = bytearray(game.rules.width * game.rules.visible)
        frame = self.frames_since_end - _FRAMES_BEFORE_SCROLL
        lamps.show_count(game.tally.lines, frame, game.rules.width, picture)
        return bytes(picture)
