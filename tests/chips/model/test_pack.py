import pytest

from tilecade.chips.model.level import Level
from tilecade.chips.model.pack import Chapter, Pack, Story

PACK = Pack(levels=(Level(number=5, title="Five"), Level(number=2, title="Two")), name="Caves")


def test_a_level_is_found_by_its_number_and_not_its_place():
    assert PACK.level(2).title == "Two"


def test_asking_for_a_missing_level_says_which_there_are():
    with pytest.raises(LookupError, match="Caves has no level 1: its levels run from 2 to 5"):
        PACK.level(1)


def test_a_level_with_no_chapter_has_the_packs_author():
    assert Story(author="Al").chapter(3) == Chapter(author="Al")


def test_of_two_levels_with_one_number_the_first_is_found():
    pack = Pack(levels=(Level(number=2, title="first"), Level(number=2, title="second")))
    assert pack.level(2).title == "first"
