"""What a pack's own monsters, blocks and players do."""

import pytest

from tests.support.own_things import Trial, own_level
from tilecade import chips


def creature(keys, picture, legend=None, more=""):
    """`1` on the map is a creature with these keys, facing east."""
    return Trial(f"[creature.it]\n{keys}\n{more}", picture, {"1": "it east"} | (legend or {}))


def test_with_no_moves_it_only_drifts():
    game = creature("", "@### 1... 2-..", {"2": "it east on ice"}).walk("...")
    assert set(game.others) == {(0, 1), (2, 2)}


def test_if_all_fail_it_turns_to_the_last_one_tried():
    game = creature('moves = ["ahead", "right", "mimic"]', "@#1").ticks(1)
    assert game.others == {(2, 0): "it south"}


def test_a_draw_is_made_only_if_its_candidate_is_reached():
    game = creature('moves = ["ahead", "random"]', "@### 1...").walk("..")
    assert game.engine.random == 0
    assert game.walk("..").engine.random != 0


def test_flee_takes_the_second_way_if_the_first_is_shut():
    assert list(creature('moves = ["flee"]', "@.. ..1 ...").walk(".").others) == [(2, 2)]


def test_a_mimic_copies_forced_steps_but_not_refused_ones():
    game = creature('moves = ["mimic"]', "@>.# #### 1... ....").walk("DR..")
    assert (game.player, list(game.others)) == ((2, 0), [(1, 2)])  # it was busy at his second
    game = creature('moves = ["mimic"]', "2.. ### 1..", {"2": "player on force east"})
    assert list(game.walk("..").others) == [(1, 2)]


def test_paces():
    picture = "@######## 1........"
    places = {"normal": (4, 1), "half": (2, 1), "slow": (2, 1)}
    for pace, place in places.items():
        game = creature(f'moves = ["ahead"]\npace = "{pace}"', picture).walk("....")
        assert list(game.others) == [place]


def test_skates_and_suction_work_on_any_mover():
    keys = 'moves = ["ahead"]\ntraits = ["skates", "suction"]'
    assert list(creature(keys, "@#### 1-<..").walk("...").others) == [(3, 1)]


def test_blue_buttons_turn_whoever_has_tank():
    assert creature('traits = ["tank"]', "@k#1").walk("R.").others == {(3, 0): "it west"}


def test_tiles_take_a_monster_for_the_player_by_its_traits():
    game = creature('moves = ["ahead"]\ntraits = ["player", "red key"]', "@### 1Ry.").walk("...")
    assert (game.held, list(game.others)) == ({"yellow key": 1}, [(3, 1)])


def test_a_harmless_monster_and_the_player_stop_each_other():
    game = creature('moves = ["ahead"]\nharmless = true', "1@").walk(".L.")
    assert (game.outcome, game.player, list(game.others)) == ("running", (1, 0), [(0, 0)])


def test_a_harmless_monster_is_never_the_leaver():
    assert creature('moves = ["ahead"]', "@1..").walk("R").outcome == "died"
    assert creature('moves = ["ahead"]\nharmless = true', "@1..").walk("R").player == (1, 0)


def test_a_harmless_block_can_be_pushed_and_does_not_crush():
    keys = 'kind = "block"\nharmless = true'
    assert creature(keys, "@1.").walk("R").player == (1, 0)
    assert creature(keys, "2@", {"2": "it on force east"}).walk("..").outcome == "running"


def test_a_block_that_he_may_not_push_is_not_turned():
    keys = 'kind = "block"\npushers = ["boots"]'
    assert creature(keys, "@ 1 .").walk("D").others == {(0, 1): "it east"}
    assert creature(keys, "@ s 1 .").walk("DD").others == {(0, 3): "it south"}


def test_a_monster_pushes_a_row_of_blocks_that_allow_it():
    keys = 'kind = "block"\npushers = ["tank", "it"]'
    game = creature(keys, "@#### 211.#", {"2": "tank east"}).walk("...")
    assert game.others == {(1, 1): "tank east", (2, 1): "it east", (3, 1): "it east"}


def test_the_tile_under_a_block_must_admit_its_pusher():
    legend = {"2": "tank east", "3": "it on gravel"}
    game = creature('kind = "block"\npushers = ["tank"]', "@## 23.", legend).walk("..")
    assert set(game.others) == {(0, 1), (1, 1)}


def test_a_pusher_is_tested_again_once_its_block_has_left():
    legend = {"2": "tank east", "3": "it on hatch"}
    more = '[tile.hatch]\nrules = ["leave: become wall"]'
    game = creature('kind = "block"\npushers = ["tank"]', "@## 23.", legend, more).walk("..")
    assert set(game.others) == {(0, 1), (2, 1)}


def test_morph_wakes_a_block_and_never_makes_or_unmakes_a_player():
    keys = 'kind = "block"\nrules = ["every 4: morph player, morph tank"]'
    assert creature(keys, "@# 1.").walk("..").others == {(1, 1): "tank east"}
    game = Trial('[creature.player]\nrules = ["every 1: morph bug"]', "@.").walk("R")
    assert (game.player, game.others) == ((1, 0), {})


def test_a_morphed_player_keeps_his_items_and_gains_the_new_words():
    more = '[tile.pool]\nrules = ["enter: morph it"]'
    game = creature('like = "player"\ntraits = ["waterproof"]', "@r2~R", {"2": "pool"}, more)
    assert (game.walk("RRRR").player, game.outcome) == ((4, 0), "running")


def test_a_turn_in_mid_step_changes_the_facing_and_not_the_heading():
    game = creature('moves = ["ahead"]\nrules = ["every 2: turn left"]', "@# 1.").ticks(2)
    actor = game.engine.actors()[0]
    assert (game.others, actor.heading, actor.behind) == ({(1, 1): "it north"}, 3, 4)


def test_a_level_has_exactly_one_creature_of_the_kind_player():
    level = own_level('[creature.twin]\nlike = "player"', "@1", {"1": "twin"})
    with pytest.raises(chips.UnplayableError, match="extra player"):
        chips.Game(level, "lynx")


def test_the_api_names_new_things():
    level = own_level(
        '[item."magic bean"]\nsymbol = "§"\n[creature.imp]', "@§§1", {"1": "imp west"}
    )
    game = chips.Game(level, "lynx")
    for _ in range(4):
        game.push(chips.Move.EAST)
    assert [game.tile_at(x, 0).name for x in (0, 2, 3)] == ["FLOOR", "MAGIC_BEAN", "IMP_WEST"]
    assert game.inventory == {level.definitions.tile("Magic-Bean"): 1}
    assert str(game).startswith(".@§%#")
