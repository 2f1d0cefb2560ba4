"""A level needs all of its chips, unless its designer sets a number."""

import pickle
from dataclasses import replace

import pytest

from tilecade import chips
from tilecade.chips import Level, Pack, Tile, editing
from tilecade.chips.formats.dat import decode_dat
from tilecade.store.database.progress import fingerprint
from tilecade.store.editing.drafts import Draft, abandoned_drafts

THREE = [(1, 1), (2, 1), (3, 1)]
CLIP = editing.copy(editing.paint(Level(), THREE, Tile.CHIP), (1, 1), (3, 1))
EDITS = {
    "paint": (lambda level: editing.paint(level, [(9, 9)], Tile.CHIP), 4),
    "bury": (lambda level: editing.paint(level, [(1, 1)], Tile.CHIP, editing.Layer.BOTTOM), 4),
    "hide": (lambda level: editing.paint(level, THREE, Tile.BLOCK), 3),
    "paint over": (lambda level: editing.paint(level, [(1, 1)], Tile.WALL), 2),
    "erase": (lambda level: editing.erase(level, THREE), 0),
    "path": (lambda level: editing.lay_path(level, THREE[:2], Tile.ICE), 1),
    "cut": (lambda level: editing.cut(level, (1, 1), (2, 1))[0], 1),
    "paste": (lambda level: editing.paste(level, CLIP, (3, 1)), 5),
    "move": (lambda level: editing.move(level, CLIP, (2, 1)), 3),
    "move off the map": (lambda level: editing.move(level, CLIP, (30, 1)), 2),
    "replace": (lambda level: replace(level, top=bytes([Tile.CHIP]) * 1024), 1024),
}


def with_three(**fields):
    return editing.paint(Level(password="TEST", **fields), THREE, Tile.CHIP)


def with_another(level):
    return editing.paint(level, [(9, 9)], Tile.CHIP)


def through_dat(level):
    return decode_dat(chips.encode_dat(Pack(levels=(level,)))).levels[0]


def through_text(level):
    return chips.decode_text(chips.encode_text(Pack(levels=(level,)))).levels[0]


def through_draft(level):
    draft = Draft(None)
    draft.keep(Pack(levels=(Level(), level)))
    draft._lock.release()  # as a kill does
    return abandoned_drafts()[0].pack().levels[1]


def through_pickle(level):
    return pickle.loads(pickle.dumps(level))


@pytest.mark.parametrize(("edit", "count"), EDITS.values(), ids=EDITS)
def test_an_edit_changes_a_count_but_never_a_set_number(edit, count):
    assert edit(with_three()).chips_needed == count
    for number in (0, 2, 3, 4):
        assert edit(with_three(chips_needed=number)).chips_needed == number
        assert edit(replace(with_three(), chips_needed=number)).chips_needed == number


def test_counting_can_be_taken_up_again():
    level = replace(with_three(chips_needed=1), chips_needed=chips.ALL_CHIPS)
    assert (level.chips_needed, with_another(level).chips_needed) == (3, 4)


@pytest.mark.parametrize("reopened", [through_dat, through_text, through_draft, through_pickle])
@pytest.mark.parametrize(("fields", "needed"), [({}, 4), ({"chips_needed": 0}, 0)])
def test_a_reopened_level_goes_on_as_it_was(reopened, fields, needed, home):
    level = reopened(with_three(**fields))
    assert level == with_three(**fields)
    assert with_another(level).chips_needed == needed


@pytest.mark.parametrize("reopened", [through_text, through_draft, through_pickle])
def test_a_set_number_that_equals_the_count_stays_set(reopened, home):
    assert with_another(reopened(with_three(chips_needed=3))).chips_needed == 3


def test_setting_the_number_is_a_step_to_undo_even_if_it_is_the_count():
    document = editing.Document(Pack(levels=(with_three(),)))
    document.edit(replace(document.level, chips_needed=3))
    assert document.modified and with_another(document.level).chips_needed == 3
    document.undo()
    assert not document.modified and with_another(document.level).chips_needed == 4


def test_progress_is_the_same_for_a_count_and_an_equal_number():
    assert fingerprint(with_three()) == fingerprint(with_three(chips_needed=3))
