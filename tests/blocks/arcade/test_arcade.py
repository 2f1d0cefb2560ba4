from tests.support.blocks import MATRIX
from tilecade.blocks.arcade.cabinet import RESTART_DELAY_FRAMES, Cabinet
from tilecade.blocks.arcade.debouncer import Debouncer
from tilecade.blocks.engine import lamps
from tilecade.blocks.engine.controls import DROP, LEFT, RELEASE, ROTATE


def debounced(readings):
    debouncer = Debouncer()
    for reading in readings:
        debouncer.sample(int(reading) << ROTATE)
    return debouncer.inputs()


def test_a_bouncing_tap_is_one_press_and_one_release():
    assert debounced("0101101111111101001000000") == [ROTATE, ROTATE + RELEASE]


def test_a_twitch_is_nothing():
    assert debounced("0111101111011110") == []


def test_a_late_drop_does_not_start_the_next_game():
    cabinet = Cabinet(MATRIX, lambda: 1)
    cabinet.step([LEFT, ROTATE])
    assert not cabinet.is_playing()
    cabinet.step([DROP])
    assert cabinet.game.tally.pieces == 0
    while cabinet.is_playing():
        cabinet.step([DROP])
    for _ in range(RESTART_DELAY_FRAMES):
        cabinet.step([DROP])
        assert not cabinet.is_playing()
    cabinet.step([DROP])
    assert cabinet.is_playing()


def test_with_one_colour_the_piece_blinks_and_settled_cells_do_not():
    seen = set()
    for frame in range(60):
        picture = bytearray([lamps.GREEN, lamps.RED, lamps.YELLOW])
        lamps.blink_colours(frame, picture)
        seen.add(tuple(map(bool, picture)))
    assert seen == {(True, True, False), (True, False, False)}
