"""What a pack's own tiles and items do."""

import pytest

from tests.support.own_things import Trial, own_level
from tilecade import chips
from tilecade.chips.engine import codes


def tile(keys, picture, legend=None, more="", level=""):
    """`1` on the map is a tile with these keys."""
    return Trial(f"[tile.it]\n{keys}\n{more}", picture, {"1": "it"} | (legend or {}), level)


def test_only_the_first_rule_that_fits_is_carried_out():
    rules = 'rules = ["enter by block: win", "enter: become dirt", "enter: become wall"]'
    game = tile(rules, "@1").walk("R")
    assert (game.tile(1), game.outcome) == ("dirt", "running")


@pytest.mark.parametrize(
    ("action", "cause"),
    [("destroy", "COLLIDED"), ("burn", "BURNED"), ("drown", "DROWNED"), ("explode", "BOMBED")],
)
def test_each_way_to_die_has_its_cause_and_the_rule_goes_on(action, cause):
    game = tile(f'rules = ["enter: {action}, become gravel, chip, win"]', "@1$").walk("R")
    assert (game.outcome, game.engine.cause) == ("died", getattr(codes, cause))
    assert (game.tile(1), game.engine.chips_needed) == ("gravel", 1)


def test_conditions_ask_for_what_the_player_holds():
    rules = 'rules = ["enter by player with red key without boots: win"]'
    assert tile(rules, "@.1").walk("RR").outcome == "running"
    assert tile(rules, "@r1").walk("RR").outcome == "won"
    assert tile(rules, "@rs1").walk("RRR").outcome == "running"


def test_all_chips_is_his_word_as_soon_as_a_rule_counts_the_last():
    game = tile('rules = ["enter: chip"]', "@1S", level="chips = 1").walk("RR")
    assert game.player == (2, 0)


def test_leave_acts_as_the_step_starts():
    game = tile('rules = ["leave: become wall"]', "@1.").walk("R")
    assert game.tile(1) == "it"
    assert game.ticks(1, 8).tile(1) == "wall"


def test_starting_on_a_tile_is_not_entering_it():
    assert tile('rules = ["enter: burn"]', "2.", {"2": "player on it"}).walk(".R").player == (1, 0)


def test_bump_repeats_while_the_key_is_held_and_never_lets_him_in_at_once():
    game = tile('admits = []\nrules = ["bump: give red key"]', "@1")
    assert game.ticks(1, 8).ticks(1, 8).held == {"red key": 2}
    game = tile('admits = []\nrules = ["bump: become floor"]', "@1").ticks(1, 8)
    assert (game.tile(1), game.player) == ("floor", (0, 0))


def test_bump_needs_admits_to_be_the_only_refusal():
    game = tile('admits = []\nwalls = ["west"]\nrules = ["bump: win"]', "@1").walk("R")
    assert game.outcome == "running"


def test_a_block_is_pushed_off_a_tile_only_if_it_has_a_bump_rule():
    legend = {"2": "block on it"}
    assert tile("admits = []", "@2.", legend).walk("R").others == {(1, 0): "block"}
    game = tile('admits = []\nrules = ["bump with boots: win"]', "@2.", legend).walk("R")
    assert (game.others, game.player, game.outcome) == ({(2, 0): "block"}, (0, 0), "running")


def test_ways_limit_entering_and_not_leaving():
    game = tile('ways = ["east"]', "@1.")
    assert game.walk("RL").player == (0, 0)
    assert game.walk("RRL").player == (2, 0)


def test_walls_hold_even_against_a_release():
    wire = "traps = [[[1, 0], [0, 1]]]"
    for walls, place in (('["east"]', (0, 1)), ("[]", (1, 1))):
        keys = f'footing = "trap"\nwalls = {walls}'
        game = tile(keys, "@t 2.", {"2": "tank east on it"}, level=wire).walk("R.")
        assert list(game.others) == [place]


def test_suction_does_not_cross_the_wall_of_a_force_floor():
    game = tile('footing = "force north"\nwalls = ["east"]', "@m1.").walk("RRR")
    assert game.player == (2, 0)


def test_ice_is_a_corner_only_with_two_walls_that_meet():
    assert tile('footing = "ice"\nwalls = ["north", "east"]', "@1 #.").walk("R.").player == (1, 1)
    three = 'footing = "ice"\nwalls = ["north", "east", "south"]'
    assert tile(three, "@1 #.").walk("R.").player == (0, 0)


def test_a_toggle_is_seen_at_once_and_wakes_whoever_is_there():
    game = tile('toggles = "force east"', "@+# 2..", {"2": "block on it"}).walk("R..")
    assert (game.tile(0, 1), game.others) == ("force east", {(1, 1): "block"})


def test_a_changed_floor_is_no_longer_passed_over():
    game = Trial('[tile.floor]\nrules = ["enter by monster: destroy"]', "@# 1.", {"1": "ball east"})
    assert game.walk(".").others == {}
    game = Trial('[tile.floor]\nadmits = ["player"]', "@. 1.", {"1": "tank east"})
    assert (game.walk("R").player, game.others) == ((1, 0), {(0, 1): "tank east"})


def test_changing_a_classic_thing_keeps_its_other_keys():
    game = Trial('[tile.chip]\nadmits = ["player", "block"]', "@B$. ....")
    assert game.walk("R").others == {(2, 0): "block"}
    assert game.engine.chips_needed == 0


def test_like_follows_the_pack_and_passes_on_no_name():
    text = '[item."red key"]\ncounted = false\n[item.pink]\nlike = "red key"'
    game = Trial(text, "@11R", {"1": "pink"}).walk("RRR")
    assert (game.held, game.player) == ({"pink": 1}, (2, 0))


def test_an_item_s_own_rules_come_before_being_picked_up():
    text = '[item.idol]\nrules = ["enter without boots: become wall"]'
    assert Trial(text, "@1", {"1": "idol"}).walk("R").held == {}
    assert Trial(text, "@s1", {"1": "idol"}).walk("RR").held == {"skates": 1, "idol": 1}


def test_take_all_takes_by_name_or_trait_and_take_never_wraps():
    more = '[item.ruby]\ncounted = true\ntraits = ["gem"]\n[item.gem]'
    legend = {"2": "ruby", "3": "gem"}
    game = tile('rules = ["enter: take all gem, take red key"]', "@223u1", legend, more)
    assert game.walk("RRRR").held == {"blue key": 1, "ruby": 2, "gem": 1}
    assert game.walk("R").held == {"blue key": 1}


def test_a_monster_can_give_to_the_player_and_win_for_him():
    game = tile('rules = ["enter: give skates, win"]', "@# 21", {"2": "tank east"}).ticks(30)
    assert (game.outcome, game.held, game.player) == ("won", {"skates": 1}, (0, 0))
    assert (game.engine.decided_tick, game.engine.over) == (3, True)


@pytest.mark.parametrize(
    ("limit", "change", "after"),
    [(5, "+10", 15), (5, "-999", 1), (0, "+5", 0), (65530, "+9", 65535)],
)
def test_time_changes_the_limit_within_its_range(limit, change, after):
    rule = f'[tile.it]\nrules = ["enter: time {change}"]'
    game = chips.Game(own_level(rule, "@1", {"1": "it"}, f"time = {limit}"), "lynx")
    start = game.snapshot()
    for _ in range(4):
        game.push(chips.Move.EAST)
    assert game.seconds_left == (after or None)
    game.restore(start)
    assert game.seconds_left == (limit or None)


def test_every_falls_on_the_last_tick_of_its_period():
    game = tile('rules = ["every 5: give red key"]', "@1")
    assert [game.ticks(1).held.get("red key", 0) for _ in range(10)] == [0] * 4 + [1] * 5 + [2]


def test_a_signal_sent_in_the_signal_phase_is_heard_in_the_next_tick_and_only_once():
    more = '[tile.ear]\nrules = ["signal ping: give red key"]'
    game = tile('rules = ["every 3: send ping, send ping"]', "@112", {"2": "ear"}, more)
    assert game.ticks(3).held == {}
    game.engine = game.engine.copy()
    assert game.ticks(1).held == game.ticks(1).held == {"red key": 1}


def test_a_cell_carries_out_one_rule_a_tick_and_listens_once_it_has_changed():
    more = '[tile.clock]\nrules = ["every 1: give red key", "every 1: give blue key"]'
    assert tile('rules = ["enter: become clock"]', "@1", more=more).ticks(5, 8).held == {
        "red key": 2
    }


def test_with_no_occupant_only_without_fits():
    rules = 'rules = ["every 1 by monster: give red key", "every 1 without monster: give blue key"]'
    assert tile(rules, "@1").ticks(1).held == {"blue key": 1}
    assert tile(rules, "@2", {"2": "tank on it"}).ticks(1).held == {"red key": 1}


def test_spawn_needs_an_empty_cell_and_the_newcomer_first_decides_in_the_next_tick():
    game = tile('admits = []\nrules = ["every 1: spawn tank east"]', "@## 1.#")
    assert game.ticks(1).others == {(0, 1): "tank east"}
    assert list(game.ticks(1).others) == [(0, 1), (1, 1)]
    assert len(game.ticks(20).others) == 2


def test_a_tile_can_become_a_teleport_and_stop_being_one():
    game = tile('rules = ["every 1: become teleport"]', "@O# .1.").walk("R.")
    assert game.player == (2, 1)
    once = 'footing = "teleport"\nrules = ["every 1 by player: become floor"]'
    assert tile(once, "@O# .1.").walk("R.").player == (1, 1)


def test_a_wire_works_only_while_its_target_keeps_its_footing():
    keys = 'footing = "clone machine"\nrules = ["every 1: become floor"]'
    wire = "clones = [[[1, 0], [0, 1]]]"
    game = tile(keys, "@c 2.", {"2": "clone block east on it"}, level=wire).walk("R.")
    assert game.others == {(0, 1): "block"}


def test_a_machine_copies_its_occupant_as_it_was_before_leaving():
    keys = 'like = "clone machine"\nrules = ["leave: morph block, spawn bug north"]'
    wire = "clones = [[[1, 0], [0, 1]]]"
    game = tile(keys, "@c 2.", {"2": "tank east on it"}, level=wire).walk("R.")
    assert game.others == {(0, 1): "tank east", (1, 1): "block"}


def test_any_tile_can_press_a_button():
    game = tile('rules = ["enter: press green, press blue"]', "@1| #2#", {"2": "tank east"})
    assert (game.walk("R.").tile(2), game.others) == ("toggle open", {(1, 1): "tank west"})


def test_any_tile_can_show_the_hint():
    assert tile('footing = "hint"', "@1").walk("R").engine.shows_hint()


@pytest.mark.parametrize("action", ["become wall", "spawn block north"])
def test_a_sliding_player_is_stopped_by_what_a_block_leaves_behind(action):
    definitions = f"[tile.pad]\nrules = ['leave by block: {action}']"
    trial = Trial(definitions, "@>1..", {"1": "block on pad"}).ticks(1, 8).ticks(2)
    assert (trial.player, trial.outcome) == ((1, 0), "running")
    assert trial.others[3, 0] == "block"


@pytest.mark.parametrize(
    ("actions", "facing"),
    [
        ("press blue, become ice, press blue, become floor", "west"),
        ("become ice, press blue, become floor", "east"),
        ("press blue, press blue", "east"),
        ("morph bug, press blue, morph tank", "east"),
    ],
)
def test_a_tank_hears_each_blue_press_as_it_is_at_that_moment(actions, facing):
    definitions = f"[tile.pad]\nrules = ['enter: {actions}']"
    trial = Trial(definitions, "12#@ ####", {"1": "tank east", "2": "pad"}).ticks(5)
    assert list(trial.others.values()) == [f"tank {facing}"]


def test_a_tile_named_void_does_not_open_the_cells_beyond_a_short_layer():
    trial = Trial("[tile.void]", "@1.", {"1": "void"}, "top_length = 2")
    assert trial.walk("RR").player == (1, 0)
