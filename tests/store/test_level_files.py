import shutil

from tests.support.needs import REPOSITORY
from tests.support.packs import pack_of
from tilecade.chips import Ruleset
from tilecade.paths import data_dir
from tilecade.store.level_files import SavedState, SavedTry, states_of, tries_of


def test_files_of_version_1_still_open():
    shutil.copytree(REPOSITORY / "tests/fixtures/level-files-1", data_dir(), dirs_exist_ok=True)
    level = pack_of("@..X").levels[0]
    assert tries_of(level, Ruleset.MS).read() == {"a": SavedTry((7, 4, 1), ((0, 8),), 5, True)}
    assert states_of(level, Ruleset.MS).read() == {"a": SavedState((7, 4, 1), (8, 0), 1, 4)}
