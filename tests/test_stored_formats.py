"""Files as each format's version wrote them must always open. Add samples; never renew one."""

import shutil
from pathlib import Path

import pytest

from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.match import places
from tilecade.chips.formats.files import open_pack
from tilecade.chips.model.level import Ruleset
from tilecade.chips.runs.verify import verify
from tilecade.store.editing.drafts import abandoned_drafts
from tilecade.store.editing.pack_files import load_for_editing
from tilecade.store.settings import options
from tilecade.store.settings.file import Settings

FIXTURES = Path(__file__).parent / "fixtures"


def assert_is_the_sample_pack(pack):
    assert pack.warnings == ()
    assert [level.title for level in pack.levels] == ["First Steps", "Catch and Copy", "Menagerie"]
    assert pack.levels == open_pack(FIXTURES / "levels.dat").levels
    wins = {
        (run.level_number, run.ruleset)
        for run in pack.solutions
        if verify(pack.level(run.level_number), run).won
    }
    assert wins == {(number, ruleset) for number in (1, 2, 3) for ruleset in Ruleset}


def assert_has_the_name_and_story(pack):
    assert (pack.name, pack.story.chapter(1).prologue) == ("Three é", (("Once upon a tile.",),))


def test_every_value_in_a_settings_file_is_taken():
    path = FIXTURES / "settings-1.toml"
    settings = Settings.load(path)
    own = [option for option in options.ALL if option not in options.FOLLOWS]
    changed = [option for option in own if settings.get(option) != option.default]
    assert all(settings.get(a) == settings.get(b) for a, b in options.FOLLOWS.items())
    assert settings.problems == []
    assert len(changed) == path.read_text("utf-8").count(" = ") - 1  # for the version
    assert settings.get(options.TILESET) == "tiles é.bmp"


@pytest.mark.parametrize(("name", "lines"), [("network", [32, 12]), ("position", [2])])
def test_a_replay_plays_to_its_recorded_results(name, lines):
    replay = replay_file.decode((FIXTURES / f"{name}-replay-1.json").read_bytes())
    assert replay.audit() == (replay.results, [])
    assert [result.lines for result in replay.results] == lines


@pytest.mark.parametrize(("name", "ending"), [("own-files", "goal"), ("aids", "gave_up")])
def test_a_replay_of_version_2_plays_with_no_files(name, ending):
    replay = replay_file.decode((FIXTURES / f"{name}-replay-2.json").read_bytes())
    assert replay.audit() == (replay.results, [])
    assert replay.results[0].ending == ending


@pytest.mark.parametrize(("name", "ranks"), [("race", [2, 1, 3]), ("sudden-death", [3, 1, 2])])
def test_a_network_replay_with_options_and_handicaps_verifies(name, ranks):
    replay = replay_file.decode((FIXTURES / f"{name}-replay-2.json").read_bytes())
    assert replay.audit() == (replay.results, [])
    assert replay.setup.has_handicaps and places(replay.results) == ranks


def test_a_dat_opens_with_the_runs_in_its_tws_files():
    assert_is_the_sample_pack(load_for_editing(FIXTURES / "levels.dat"))


def test_levels_as_text_open_whole():
    pack = open_pack(FIXTURES / "levels-1.toml")
    assert_is_the_sample_pack(pack)
    assert_has_the_name_and_story(pack)


def sample_draft(home, version):
    (home / "drafts").mkdir(parents=True)
    shutil.copy(FIXTURES / f"editor-{version}.draft", home / "drafts")
    (draft,) = abandoned_drafts()
    return draft


def test_a_draft_of_version_1_is_recovered_whole(home):
    draft = sample_draft(home, 1)
    assert not draft.seen
    assert_is_the_sample_pack(draft.pack())
    assert_has_the_name_and_story(draft.pack())


def test_a_draft_of_version_2_keeps_its_definitions_and_a_set_number_of_chips(home):
    draft = sample_draft(home, 2)
    pack, saved = draft.pack(), open_pack(FIXTURES / "levels-2.toml")
    assert len(draft.seen) == 1
    assert (pack.name, pack.levels, pack.solutions) == (saved.name, saved.levels, saved.solutions)
    assert pack.definitions.text == saved.definitions.text != ""
    assert [level.counts_chips for level in pack.levels] == [False, True]


def test_levels_with_things_of_their_own_open_whole():
    pack = open_pack(FIXTURES / "levels-2.toml")
    names = [thing.name for thing in pack.definitions.own]
    assert names == ["coward", "burrow", "gate", "amulet", "thief"]
    assert (pack.name, pack.ruleset, pack.warnings) == ("Herding é", Ruleset.LYNX, ())
    assert [verify(pack.level(run.level_number), run).won for run in pack.solutions] == [True] * 2
