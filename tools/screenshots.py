"""Draw the manual's pictures into docs/images, from games played with keys.

Run from the repository's root: python -m tools.screenshots
"""

import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import product
from pathlib import Path

from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.engine.controls import DOWN, DROP
from tilecade.blocks.match.match import Match
from tilecade.blocks.match.modes import Player, Setup
from tilecade.blocks.rules.modes import MODES, find_mode
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.chips.engine.codes import SIZE
from tilecade.chips.model.level import Ruleset
from tilecade.chips.runs.timeline import Timeline
from tilecade.desktop.platform import desktop_platform
from tilecade.pixels.blocks.layout import BOARD_WIDTH
from tilecade.pixels.blocks.matches import draw_match
from tilecade.pixels.canvas import Canvas
from tilecade.pixels.chips.pictures import picture_of_game
from tilecade.pixels.palette import NIGHT
from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.pixels.rect import Rect
from tilecade.pixels.scale import SMALLEST
from tilecade.pixels.scene import Scene
from tilecade.pixels.scenery import backdrop
from tilecade.play.app import App
from tilecade.play.blocks.local_match import GameScreen
from tilecade.play.blocks.scene import Scene as MatchScene
from tilecade.play.blocks.series import Series
from tilecade.play.chips.level import LevelScreen
from tilecade.store.database.connection import Database
from tilecade.store.packs.library import find_pack
from tilecade.store.settings.file import Settings
from tilecade.ui.views.blocks import BoardView, MatchView
from tilecade.ui.views.chips import LevelView
from tilecade.ui.views.map import VIEW_CELLS
from tilecade.ui.views.screen import KeyHint, View
from tilecade.window.magnifier import Magnifier
from tools.autoplay import Autoplay

import pygame  # isort: skip  (after tilecade, which hides its banner)

IMAGES = Path(__file__).parent.parent / "docs" / "images"
MOST_GAMES = 20
CHIPS_LEVEL = "Four Boots"
WORKSHOP_LEVELS = (12, 16, 19)
NAMES = ("Ada", "Grace", "Edsger", "Barbara", "Alan", "Zoë", "Donald", "Margaret")
STRENGTHS = (4, 3, 3, 1, 3, 2, 3, 3)
NETWORK_HINTS = (KeyHint("Esc", "menu"), KeyHint("Space", "hard drop"), KeyHint("C", "hold"))
Boards = tuple[BoardView, ...]


@contextmanager
def fresh_app() -> Iterator[App]:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(TILECADE_HOME=home, SDL_AUDIODRIVER="dummy")
        with closing(Database()) as database, desktop_platform() as platform:
            app = App(Settings.load(), database, platform)
            app.platform = replace(platform, has_editor=True, has_clipboard=True)
            yield app


def play_until(rules_name: str, mode: str, worth_seeing: Callable[[Boards], bool]) -> View:
    for seed in range(1, MOST_GAMES + 1):
        for view in play(rules_name, mode, seed):
            if isinstance(view.game, MatchView) and worth_seeing(view.game.boards):
                return view
    raise SystemExit(f"no {rules_name} {mode} game had anything worth seeing")


def play(rules_name: str, mode: str, seed: int) -> Iterator[View]:
    rules = RULE_SETS.built_in(rules_name)
    with fresh_app() as app:
        screen = GameScreen(app, Series(rules, find_mode(rules, mode), rules.first_level, seed))
        app.push(screen)
        # Classic pieces are left to fall, so that they can be caught on the way.
        bots = Autoplay(screen, (4, 3)) if rules.has_hold else Autoplay(screen, (1,), (DOWN, DROP))
        while isinstance((view := app.view()).game, MatchView) and not view.page:
            yield view
            bots.press_keys()
            app.tick()


def stack(board: BoardView) -> int:
    return sum(map(any, board.rows))


def praised(board: BoardView, callouts: int) -> bool:
    return len(board.callouts) >= callouts and all(0.25 < c.age < 0.7 for c in board.callouts)


def mid_fall(board: BoardView, rows: int, piece_below: int) -> bool:
    heights = [y for _, y, _ in board.piece]
    return stack(board) >= rows and bool(heights) and max(heights) < piece_below


def scored(board: BoardView) -> bool:
    return dict(board.stats)["Score"] != "0"


def has_holes(board: BoardView) -> bool:
    columns = (bytes(column).rstrip(b"\0") for column in zip(*board.rows, strict=True))
    return any(0 in column for column in columns)


def whole(view: View) -> pygame.Surface:
    screen = pygame.Surface(SMALLEST, depth=32)
    Magnifier(screen).show(screen, Scene(), view)
    return screen


def modern() -> pygame.Surface:
    def big_clear(boards: Boards) -> bool:
        board = boards[0]
        return praised(board, 2) and stack(board) >= 5 and not has_holes(board)

    return whole(play_until("modern", "marathon", big_clear))


def versus() -> pygame.Surface:
    def attack(boards: Boards) -> bool:
        one, other = boards
        return praised(one, 1) and other.garbage_young > 2 and stack(one) >= 4

    return whole(play_until("modern", "versus", attack))


def bot_match(rules_name: str, ours: Sequence[int] = (0,)) -> Iterator[View]:
    """Eight bots in a ring."""
    rules = RULE_SETS.built_in(rules_name)
    players = tuple(map(Player, NAMES))
    match = Match(Setup(rules, MODES.built_in("versus"), 1, rules.first_level, players))
    bots = [BotPlayer(strength, seat) for seat, strength in enumerate(STRENGTHS)]
    with fresh_app() as app:
        scene = MatchScene(app, match, ours)
        while not match.over:
            keys = [bot.inputs(game) for bot, game in zip(bots, match.games, strict=True)]
            scene.show(match.step(keys), audible=False)
            yield View(scene.view(), hints=NETWORK_HINTS)


def network() -> pygame.Surface:
    return whole(network_view())


def network_view() -> View:
    for view in bot_match("modern"):
        assert isinstance(view.game, MatchView)
        own, others = view.game.boards[0], view.game.others
        if any(board.lost for board in others) and praised(own, 1) and stack(own) >= 4:
            return view
    raise SystemExit("the match of eight had nothing worth seeing")


def watching() -> pygame.Surface:
    for view in bot_match("modern", ours=()):
        assert isinstance(view.game, MatchView)
        boards = view.game.others
        if len(boards) == 4 and all(not board.lost and stack(board) >= 4 for board in boards):
            return whole(replace(view, hints=NETWORK_HINTS[:1]))
    raise SystemExit("the match of eight never came down to four")


def classics() -> pygame.Surface:
    views = (
        play_until("hades", "marathon", lambda boards: mid_fall(boards[0], 9, 15)),
        play_until("butterfly", "marathon", lambda boards: mid_fall(boards[0], 9, 15)),
        play_until(
            "matrix", "marathon", lambda boards: scored(boards[0]) and mid_fall(boards[0], 3, 7)
        ),
    )
    return side_by_side(views)


def arcade() -> pygame.Surface:
    def worth_seeing(boards: Boards) -> bool:
        return scored(boards[0]) and mid_fall(boards[0], 6, 21)

    names = ("retro", "master", "league")
    return side_by_side([play_until(name, "marathon", worth_seeing) for name in names])


def side_by_side(views: Sequence[View]) -> pygame.Surface:
    pitch = BOARD_WIDTH + 8
    canvas = PygameCanvas.new((3 * pitch, 330), NIGHT.dark)
    draw_side_by_side(canvas, views, pitch)
    return canvas.surface


def draw_side_by_side(canvas: Canvas, views: Sequence[View], pitch: int) -> None:
    canvas.blit(backdrop(*canvas.rect.size), (0, 0))
    for index, view in enumerate(views):
        assert isinstance(view.game, MatchView)
        draw_match(canvas, Rect(index * pitch, -12, pitch, 324), view.game, False)


def chips() -> pygame.Surface:
    """Follow a shipped solution, and keep the moment with the most kinds of thing in sight."""
    pack = find_pack("builtin")
    level = next(level for level in pack.levels if level.title == CHIPS_LEVEL)
    solution = next(each for each in pack.solutions if each.level_number == level.number)
    with fresh_app() as app:
        app.push(screen := LevelScreen(app, Timeline.of(level, solution)))
        views = []
        for _ in range(solution.last_tick):
            screen.attempt.timeline.advance()
            screen.attempt.scene.jumped()
            views.append(app.view())
        return whole(max(views, key=variety))


def variety(view: View) -> int:
    level = view.game
    assert isinstance(level, LevelView)
    left, top = level.corner(VIEW_CELLS, VIEW_CELLS)
    if left % 1 or top % 1:
        return 0
    cells = {(int(left) + x, int(top) + y) for x, y in product(range(VIEW_CELLS), repeat=2)}
    kinds = {level.map.top[SIZE * y + x] for x, y in cells}
    kinds |= {sprite.tile for sprite in level.map.sprites if (sprite.x, sprite.y) in cells}
    return len(kinds) + sum(map(bool, level.status.items)) + 6 * bool(level.card)


def workshop() -> pygame.Surface:
    """The part of each map that is around the player."""
    levels = [find_pack("workshop").level(number) for number in WORKSHOP_LEVELS]
    pictures = [picture_of_game(Timeline(level, Ruleset.LYNX).engine, 16) for level in levels]
    width, height = pictures[0].get_size()
    sheet = pygame.Surface((len(pictures) * (width + 4) - 4, height), depth=32)
    for index, picture in enumerate(pictures):
        sheet.blit(picture, (index * (width + 4), 0))
    return sheet


def main() -> None:
    IMAGES.mkdir(parents=True, exist_ok=True)
    for draw in (modern, versus, network, watching, classics, arcade, chips, workshop):
        pygame.image.save(pygame.transform.scale_by(draw(), 2), IMAGES / f"{draw.__name__}.png")


if __name__ == "__main__":
    main()
