import gc
import sys
from contextlib import closing
from itertools import count

import gpiozero
import pytest
from gpiozero.pins.mock import MockFactory

from tests.support.blocks import BUILT_IN, BUTTERFLY, HADES, MATRIX, MODERN
from tests.support.random_rules import random_rules, rules_from
from tilecade.blocks.arcade.cabinet import RESTART_DELAY_FRAMES, Cabinet
from tilecade.blocks.engine.controls import DROP, GIVE_UP, LEFT, RELEASE, ROTATE
from tilecade.blocks.rules.reader import COLOURS
from tilecade.led.buttons import Buttons
from tilecade.led.loop import Play, Rig
from tilecade.led.options import Options
from tilecade.led.panels.panel import BLUE, DARK, GREEN, RED, YELLOW, Colours, LedError, Size
from tilecade.led.picture import GamePicture, piece_colours, roomy_size
from tilecade.led.players import Demo, Person
from tilecade.store.settings.file import Settings
from tilecade.ui.events import Interrupted, Key, Quit


def play(rules=MATRIX, size=None, colours=Colours.FULL, player=None, buttons=None):
    layout = GamePicture(rules, Size(*size or roomy_size(rules)), colours)
    player = player or Person(rules, Settings.load(), buttons)
    return Play(Cabinet(rules, count().__next__), layout, player)


def tap(show, key):
    return show.advance([Key(key, True), Key(key, False)], 1)


@pytest.fixture
def pins(monkeypatch):
    factory = MockFactory()
    monkeypatch.setattr(gpiozero.Device, "pin_factory", factory)
    yield factory
    factory.reset()


@pytest.mark.parametrize("key", ["enter", "space", "pad_start"])
@pytest.mark.parametrize("rules", BUILT_IN, ids=lambda rules: rules.name)
def test_a_start_key_begins_a_game_and_drops_nothing(rules, key):
    show = play(rules)
    tap(show, key)
    show.advance([], 2)
    assert show.cabinet.is_playing() and show.cabinet.game.tally.pieces == 0


def test_the_count_scrolls_at_the_end_until_start_begins_again():
    show = play()
    tap(show, "space")
    while show.cabinet.is_playing():
        tap(show, "space")
    pictures = {tuple(show.advance([], 1)) for _ in range(2 * RESTART_DELAY_FRAMES)}
    assert len(pictures) > 8 and set().union(*pictures) == {DARK, YELLOW}
    tap(show, "enter")
    assert show.cabinet.is_playing()


def test_a_held_key_is_let_go_with_the_focus():
    show = play()
    tap(show, "enter")
    show.advance([Key("left", True)], 1)
    assert show.cabinet.game.keys.is_down(LEFT)
    show.advance([Interrupted()], 1)
    assert not show.cabinet.game.keys.is_down(LEFT)


@pytest.mark.parametrize(
    ("colours", "looks"),
    [(Colours.TWO, {(4, 4)}), (Colours.FULL, {(4, 4)}), (Colours.ONE, {(8, 0), (4, 0)})],
)
def test_the_piece_is_red_on_green_or_else_it_blinks(colours, looks):
    show = play(colours=colours)
    tap(show, "space")
    tap(show, "space")
    show.advance([], 130)
    pictures = [show.advance([], 1) for _ in range(12)]
    assert {(picture.count(RED), picture.count(GREEN)) for picture in pictures} == looks


def test_a_larger_panel_magnifies():
    small, large = play(), play(size=(16, 16))
    lamps = small.advance([], 1)
    assert large.advance([], 1) == [
        lamps[y // 2 * 8 + x // 2] for y in range(16) for x in range(16)
    ]


@pytest.mark.parametrize(("size", "previews"), [((10, 20), 0), ((14, 20), 0), ((15, 20), 1)])
def test_pieces_have_their_colours_and_the_next_shows_where_there_is_room(size, previews):
    show = play(HADES, size)
    picture, game = tap(show, "enter"), show.cabinet.game
    colours = piece_colours(game)
    expected = [colours[game.piece.kind]] + [colours[kind] for kind in game.queue.peek(previews)]
    assert sorted(lamp for lamp in picture if lamp in colours[1:]) == sorted(4 * expected)


def fitted_play(size, rules=None):
    layout = Options(rules=rules, fit=True, size=size).layout()
    return Play(Cabinet(layout.rules, count().__next__), layout, Demo(count().__next__))


@pytest.mark.parametrize(
    ("size", "field"),
    [
        *(((8, 8), (8, 8)), ((8, 32), (8, 32)), ((16, 16), (16, 16)), ((32, 8), (8, 32))),
        *(((32, 32), (16, 16)), ((32, 16), (16, 8)), ((64, 128), (16, 32)), ((4, 4), (4, 4))),
    ],
)
@pytest.mark.parametrize("rules", [None, MODERN], ids=["usual", "modern"])
def test_the_field_fills_the_panel(size, field, rules):
    show = fitted_play(size, rules)
    assert (show.cabinet.rules.width, show.cabinet.rules.visible) == field
    show.advance([], 1)
    cells = [(x, y, 1) for x in range(field[0]) for y in range(field[1])]
    show.cabinet.game.board.place(cells)
    show.cabinet.game.piece = None
    lamps = show.advance([], 0)
    assert len(lamps) == size[0] * size[1] and len(set(lamps)) == 1 and DARK not in lamps


def test_a_long_low_panel_has_its_floor_at_the_right():
    show = fitted_play((32, 8))
    show.advance([], 1)
    show.cabinet.game.board.place([(0, 0, 1)])
    assert show.advance([], 0).index(GREEN) == 7 * 32 + 31


def test_chosen_rules_keep_their_field_and_8x8_is_the_matrix_game():
    assert Options(rules=MATRIX, size=(16, 16)).layout().rules is MATRIX
    assert Options().layout().rules.digest == MATRIX.digest


def test_a_panel_needs_none_of_the_modes():
    show = play(rules_from('without_modes = ["marathon"]'))
    tap(show, "enter")
    assert show.cabinet.is_playing()


def test_the_colours_are_those_of_the_rules():
    def lit(colour):
        rules = rules_from(f'like = "hades"\npieces.use = "O"\nlook.colours.O = "{colour}"')
        return frozenset(tap(play(rules, (10, 20)), "enter")) - {DARK}

    assert lit("blue") == {BLUE}
    assert len(set(map(lit, COLOURS)) - {frozenset()}) == len(COLOURS)


@pytest.mark.parametrize("seed", range(12))
def test_any_rules_play_and_end_on_any_panel(seed):
    rules = random_rules(seed)
    colours = list(Colours)[seed % 3]
    shows = [play(rules, colours=colours), fitted_play((4 + seed, 4 + 3 * seed), rules)]
    for show in shows:
        waiting = show.advance([], 0)
        pictures = [tap(show, key) for key in ["enter", *["c", "up", "space", "down"] * 10]]
        show.cabinet.step([GIVE_UP])
        pictures.append(show.advance([], 30))
        assert {len(each) for each in pictures} == {len(waiting)}
        assert show.cabinet.game.ending and pictures[-1] != waiting


def test_the_modern_rules_show_five_previews_and_the_held_piece():
    show = play(MODERN, (16, 20))
    tap(show, "enter")
    picture, game = tap(show, "c"), show.cabinet.game
    side = [lamp for place, lamp in enumerate(picture) if place % 16 >= 12 and lamp != DARK]
    assert side == [
        piece_colours(game)[kind] for kind in [*game.queue.peek(5), game.held] for _ in range(4)
    ]


@pytest.mark.parametrize("rules", BUILT_IN, ids=lambda rules: rules.name)
def test_the_demo_clears_rows_and_starts_again(rules):
    show = play(rules, player=Demo(count().__next__))
    show.advance([], 1500)
    first = show.cabinet.game
    assert first.tally.lines
    first.step([GIVE_UP])
    show.advance([], 301)
    assert show.cabinet.game is not first and show.cabinet.is_playing()


def test_the_demo_keeps_nothing_of_past_games():
    show = play(player=Demo(count().__next__))

    def objects_after(games):
        for _ in range(games):
            show.advance([], 400)
            show.cabinet.step([GIVE_UP])
        gc.collect()
        return len(gc.get_objects())

    warm = objects_after(10)
    assert objects_after(100) - warm < 100


def bounce(buttons, pin, levels):
    for level in levels:
        pin.drive_low() if level == "_" else pin.drive_high()
        buttons.sample()


def test_a_bouncing_button_is_one_press_and_a_glitch_is_none(pins):
    milliseconds = count()
    with closing(Buttons({5: LEFT}, lambda: next(milliseconds) / 1000)) as buttons:
        bounce(buttons, pins.pin(5), "--__----------")
        assert buttons.inputs() == []
        bounce(buttons, pins.pin(5), "_-__-_-__________-_--_----------")
        assert buttons.inputs() == [LEFT, LEFT + RELEASE]


def test_the_drop_button_starts_and_steps_down_where_there_is_no_drop(pins):
    with closing(Buttons({19: DROP}, count().__next__)) as buttons:
        show = play(BUTTERFLY, buttons=buttons)
        heights = []
        for _ in range(2):
            bounce(buttons, pins.pin(19), "__--")
            show.advance([], 1)
            heights.append(show.cabinet.game.piece.y)
    assert heights[1] == heights[0] - 1


def test_the_turn_button_turns_back_where_that_is_the_only_turn(pins):
    rules = rules_from('actions = ["hard drop", "rotate back"]')
    with closing(Buttons({13: ROTATE}, count().__next__)) as buttons:
        show = play(rules, buttons=buttons)
        tap(show, "enter")
        bounce(buttons, pins.pin(13), "__--")
        show.advance([], 1)
    assert show.cabinet.game.piece.orientation == 3


def test_the_loop_reads_the_buttons(pins):
    class UntilStarted:
        def poll(self):
            return [Quit()] if show.cabinet.is_playing() or next(frames) > 600 else []

    frames = count()
    with closing(Buttons({19: DROP})) as buttons:
        show = play(buttons=buttons)
        pins.pin(19).drive_low()
        Rig(sources=[UntilStarted()], buttons=buttons).run(show)
    assert show.cabinet.is_playing()


def test_a_pin_that_the_board_lacks_is_named(pins):
    with pytest.raises(LedError, match="cannot use GPIO 99"):
        Buttons({5: LEFT, 99: DROP})


def test_missing_pins_and_a_missing_extra_are_explained(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "none-such")
    with pytest.raises(LedError, match="usermod -aG gpio"):
        Buttons({5: LEFT})
    monkeypatch.setitem(sys.modules, "gpiozero", None)
    with pytest.raises(LedError, match=r"\[buttons\]"):
        Buttons({5: LEFT})
