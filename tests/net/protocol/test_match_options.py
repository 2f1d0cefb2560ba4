"""What the leader's options do inside a match. Each match must be one replay that verifies."""

import json
import random
from collections import Counter

import pytest
from msgspec.structs import replace

from tests.support.blocks import BUILT_IN, HADES, LEAGUE, MASTER, MATRIX, MODERN, RETRO
from tests.support.network import Network, idle, look_of, reckless, stacker
from tests.support.player import Player
from tests.support.random_rules import random_rules, rules_from
from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.bot.strengths import QUICK_STRENGTH
from tilecade.blocks.engine import controls, events
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.modes import RACE_CLOSING_FRAMES
from tilecade.blocks.rules.library import DefinitionError
from tilecade.net.protocol import limits
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.ring import options_for
from tilecade.net.protocol.room import HostOptions
from tilecade.play.blocks.scene import Scene
from tilecade.play.blocks.score_tables import contests, score_table
from tilecade.play.blocks.series import keep_replay

STEP = 0.125
# Each piece is a row, and so a perfect clear.
FLAT = 'width = 4\npieces.use = "I"\nattack = { perfect = 1, combo = 0 }\n'


class Game:
    """A match of one machine for each of `keys`."""

    def __init__(self, rules, *keys, handicaps=(), delay=0.0, seed=0, **choices):
        self.net = net = Network(HostOptions(dedicated=True), delay, delay, seed, STEP)
        self.machines = [net.join(f"P{place}") for place in range(len(keys))]
        leader = self.machines[0].client
        leader.configure(replace(options_for(rules), **choices))
        for seat, handicap in zip(leader.lobby.seats, handicaps, strict=False):
            leader.set_handicap(seat.id, handicap)
        leader.start()
        for machine, each in zip(self.machines, keys, strict=True):
            machine.keys = each
        net.until(lambda: all(each.client.stage is Stage.MATCH for each in self.machines))
        self.referee = net.room.referee

    @property
    def attacks(self):
        return self.referee.story_so_far(self.net.now).so_far.attacks

    @property
    def places(self):
        return [result.place for result in self.referee.results()]

    def finish(self, seconds=200):
        """Return the replay, once all agree on it."""
        self.net.until(lambda: all(each.ended for each in self.machines), seconds)
        assert not any(each.client.farewell for each in self.machines)
        matches = [machine.ended[0] for machine in self.machines]
        for match in matches:
            assert [replace(each, wins=0) for each in match.results] == self.referee.results()
            assert [*map(look_of, match.shown.games)] == [*map(look_of, self.referee.match.games)]
        (file,) = {replay_file.encode(match.replay()) for match in matches}
        replay = replay_file.decode(file)
        assert replay.audit() == (self.referee.match.results(), [])
        assert replay.results == self.referee.match.results()
        return replay


def dropper(pace, pieces=10**6):
    def keys(place, game):
        is_due = game.piece and game.frames % pace == pace - 1 and game.tally.pieces < pieces
        return (controls.DROP, controls.DROP + controls.RELEASE) if is_due else ()

    return keys


def bot(frames):
    """It plays well for so long, and then throws the game."""
    player = BotPlayer(QUICK_STRENGTH)
    return lambda place, game: (
        player.inputs(game) if game.frames < frames else (controls.STEP_DOWN, controls.DROP)
    )


def flat(more=""):
    """Nobody tops out, and a piece falls only when it is dropped."""
    return rules_from(f'{FLAT}gravity = {{ speed = "60 s", faster = 0 }}\n{more}')


def stalled():
    return flat('garbage = { delay = "60 s", cancels = false }')


def endings(replay):
    return [result.ending for result in replay.results]


# Rule sets


@pytest.mark.parametrize("rules", BUILT_IN, ids=lambda rules: rules.name)
def test_bots_play_every_built_in_rule_set(rules):
    game = Game(rules, bot(400), bot(500), delay=0.05, speed_up_after=1)
    replay = game.finish()
    assert replay.setup.rules == rules
    assert min(result.pieces for result in replay.results) >= 4


def test_a_step_down_reaches_the_host():
    game = Game(RETRO, lambda place, game: [controls.STEP_DOWN], idle)
    assert endings(game.finish(20)) == [events.BLOCK_OUT, events.SURVIVED]


def test_every_attack_of_one_lock_arrives():
    rules = rules_from(
        'like = "league"\nwidth = 4\npieces.use = "I"\nattack.rows = [0, 25, 0, 0, 0]'
    )
    game = Game(rules, dropper(5, 1), idle, idle, targeting="random")
    game.net.advance(3)
    assert [attack.rows for attack in game.attacks][::2] == [20, LEAGUE.perfect_attack]
    (target,) = {attack.target for attack in game.attacks}
    sent = game.referee.results()[0].attack
    assert game.referee.match.games[target].garbage.waiting() == sent > 25


def test_the_rules_changes_to_versus_hold():
    replay = Game(flat('[mode.versus]\ntime = "3 s"'), dropper(5), dropper(9), delay=0.2).finish()
    assert [(each.ending, each.frames) for each in replay.results] == [(events.TIME_UP, 180)] * 2


@pytest.mark.parametrize("late", [0, 1])
def test_the_last_level_is_won_by_whoever_reached_it_first_however_late_the_news(late):
    rules = flat('levels = { rows = 1, last = 6 }\ngarbage.delay = "60 s"')
    game = Game(rules, dropper(10), dropper(11))
    game.machines[late].link.hold(5, to_host=True)
    assert endings(game.finish())[0] == events.GOAL
    assert game.places == [1, 2]


def test_an_endless_combo_cannot_flood_the_host_or_have_its_target_dropped():
    attack = "attack = { rows = [0, 40, 0, 0, 0], combo_percent = 100, perfect = 0 }"
    rules = rules_from(f'width = 4\npieces.use = "I"\n{attack}\ngarbage.delay = "60 s"')
    game = Game(rules, dropper(1), idle)
    game.net.advance(10)
    assert game.referee.results()[0].pieces > 400
    assert 200 < len(game.attacks) <= limits.most_attacks(700)
    assert not any(each.ending for each in game.referee.match.games)


def _with(**keys):
    return json.dumps(json.loads(MODERN.definition) | keys)


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        ("", "Expecting value"),
        ("[" * 10_000, "damaged"),
        ("{}", "missing"),
        (_with(width=10**6), "width"),
        (_with(width=None), "width"),
        (_with(**{"\ud800\x1b": 1}), "unknown key"),
        (_with(like="/etc/passwd"), "unknown key 'like'"),
        (_with(without_modes=["versus"]), "no 'versus' mode"),
        (_with(mode={"versus": {"players": "one"}}), "for one player"),
        (_with(mode={"versus": {"start_grey_rows": 60}}), "too many"),
        (" " * (limits.MOST_RULES_BYTES + 1), "length"),
    ],
    ids=range(11),
)
def test_host_and_guest_refuse_a_bad_definition_and_say_why(definition, cause):
    bad = replace(options_for(MODERN), definition=definition)
    net = Network()
    leader, other = net.join("Ann").client, net.join("Bob").client
    leader.configure(bad)
    net.settle()
    assert cause in leader.farewell and leader.farewell.isprintable()
    assert other.lobby.options == options_for(MODERN)
    assert cause in Network(HostOptions(bad, dedicated=True)).join("Ann").client.farewell


@pytest.mark.parametrize(
    ("text", "cause"),
    [(f'about = "{"a" * 20_000}"', "too large"), ('without_modes = ["versus"]', "no 'versus'")],
    ids=["large", "alone"],
)
def test_rules_that_make_no_match_are_refused_before_they_are_sent(text, cause):
    with pytest.raises(DefinitionError, match=cause):
        options_for(rules_from(text))


def test_an_address_may_go_through_its_rule_sets_for_ever_but_not_make_up_ever_new_ones():
    net = Network()
    leader = net.join("Ann").client
    for rules in BUILT_IN * 20:
        leader.configure(options_for(rules))
    net.settle()
    assert leader.lobby.options.rules == BUILT_IN[-1].name and not leader.farewell
    for number in range(limits.NEW_RULES_BURST):
        leader.configure(replace(options_for(MODERN), rules=f"mine {number}"))
    net.settle()
    assert "too many new rule sets" in leader.farewell


# Races


@pytest.mark.parametrize("late", [0, 1, 2])
def test_a_race_goes_by_time_and_then_by_progress_whoever_lags(late):
    keys = dropper(11), dropper(10), dropper(300), dropper(10, 3)
    game = Game(flat(), *keys, game="sprint", length=10)
    game.machines[late].link.hold(6, to_host=True)
    replay = game.finish()
    assert game.places == [2, 1, 3, 4] and not game.attacks
    closing = 100 + RACE_CLOSING_FRAMES
    assert [(each.frames, each.to_go) for each in replay.results] == [
        *((110, 0), (100, 0), (closing, 4), (closing, 7))
    ]


def test_a_race_goes_on_for_the_last_one_and_ends_when_all_are_done():
    game = Game(HADES, reckless, bot(3000), game="sprint", length=4, speed_up_after=1)
    replay = game.finish(40)
    assert replay.results[1].ending == events.GOAL and game.places == [2, 1]


def test_those_still_racing_see_how_long_they_have():
    game = Game(flat(), dropper(30), idle, game="sprint", length=2)
    shown = game.machines[1].client.match.shown
    scene = Scene(Player().app, shown, [1])
    assert scene.view().caption == "Sprint race 2: finish first"
    game.net.until(lambda: shown.games[1].frames >= 60 + 600)
    assert scene.view().caption == "The race closes in 0:20"


def test_whoever_leaves_a_race_is_last():
    game = Game(flat(), dropper(5, 8), dropper(5, 1), dropper(30), game="sprint", length=10)
    game.net.advance(3)
    game.machines[0].client.give_up()
    game.finish()
    assert game.places == [3, 2, 1]


@pytest.mark.parametrize("rules", [MODERN, MASTER, MATRIX], ids=lambda rules: rules.name)
def test_a_dig_race_gives_all_the_same_rows_under_any_rules(rules):
    game = Game(rules, bot(3000), bot(3000), game="dig", length=2)
    first, second = (each.board for each in game.referee.match.games)
    assert first.cells == second.cells and first.stack_height == 2
    assert endings(game.finish()) == [events.GOAL] * 2
    assert [(each.place, each.grey_rows) for each in game.referee.results()] == [(1, 2)] * 2


# Handicaps


def test_a_handicap_changes_the_length_of_a_race():
    game = Game(flat(), *[dropper(5)] * 3, handicaps=(2, 0, -4), game="sprint", length=10)
    assert [result.lines for result in game.finish().results] == [14, 10, 2]
    assert game.places == [3, 2, 1]


@pytest.mark.parametrize(("handicap", "rows"), [(-4, 2), (-1, 8), (0, 10), (3, 16)])
def test_a_handicap_scales_the_rows_received_and_loses_no_fraction(handicap, rows):
    game = Game(stalled(), dropper(5, 10), idle, handicaps=(0, handicap))
    game.net.advance(4)
    assert game.referee.match.games[1].garbage.waiting() == rows
    game.machines[1].client.give_up()
    replay = game.finish()
    lighter = replay_file.encode(replay).replace(b'"burden":160', b'"burden":140')
    assert bool(replay_file.decode(lighter).audit()[1]) == (handicap == 3)


# Who is attacked


def test_attacks_go_to_whoever_has_sent_the_most():
    game = Game(stalled(), idle, dropper(100, 1), idle, dropper(5, 3), targeting="leader")
    game.net.advance(5)
    assert [(each.source, each.target) for each in game.attacks] == [(3, 0)] * 3 + [(1, 3)]
    for machine in (*game.machines, game.net.join()):
        shown = machine.client.match.shown
        assert [shown.target_of(place) for place in range(4)] == [3, 3, 3, 1]
        assert [shown.attacker_of(place) for place in range(4)] == [None, 3, None, 2]


def test_attacks_go_back_to_the_last_attacker_while_that_one_plays():
    game = Game(stalled(), dropper(5, 1), dropper(100, 1), idle, targeting="attacker")
    game.net.advance(5)
    assert [(each.source, each.target) for each in game.attacks] == [(0, 1), (1, 0)]
    game.machines[0].client.give_up()
    game.net.advance(1)
    assert game.machines[2].client.match.shown.target_of(1) == 2


def test_a_random_attack_goes_where_its_arrow_pointed():
    game = Game(stalled(), dropper(60), idle, idle, idle, targeting="random")
    game.net.advance(1)
    arrows = []
    for _ in range(15):
        game.net.advance(0.5)
        arrows.append(game.machines[1].client.match.shown.target_of(0))
        game.net.until(lambda: len(game.attacks) == len(arrows))
    assert [attack.target for attack in game.attacks] == arrows
    assert set(arrows) == {1, 2, 3}


# The end


def test_sudden_death_ends_a_match_in_which_nothing_happens_and_lag_does_not_decide_it():
    rules = rules_from(
        'height = 4\nhidden_rows = 0\ngravity.speed = "60 s"\n'
        'pieces = { use = "I", fall_at_once = false }'
    )
    game = Game(rules, idle, idle, speed_up_after=2)
    boards = game.referee.match.games
    game.net.until(lambda: boards[0].board.stack_height)
    assert 120 <= boards[0].frames < 140
    game.net.until(lambda: boards[0].board.stack_height == 3)
    game.machines[1].link.hold(8, to_host=True)
    assert endings(game.finish()) == [events.BLOCK_OUT] * 2
    assert game.places == [1, 1]


def test_a_match_that_the_host_stops_verifies():
    game = Game(MODERN, stacker(), stacker())
    game.net.advance(3)
    game.referee.stop()
    assert game.finish().was_stopped


def test_only_an_even_match_that_was_played_out_is_ranked_and_each_game_has_its_table():
    app = Player().app
    stopped = Game(flat(), dropper(5), idle)
    stopped.net.advance(2)
    stopped.referee.stop()
    hands = dropper(5), dropper(9)
    uneven = Game(flat(), *hands, game="sprint", length=3, handicaps=[1])
    race = Game(flat(), *hands, game="sprint", length=3)
    for game in (stopped, uneven, race, Game(MODERN, idle, reckless)):
        keep_replay(app, game.finish(), None, [0])
    tables = {
        (contest.rules, contest.mode): rows
        for contest in contests(app.database)
        if (rows := score_table(app.database, contest).rows)
    }
    one_win = [("1", "P0", "1")]
    assert tables == {("modern", "versus"): one_win, ("mine", "sprint race 3"): one_win}


def random_match(seed, counts):
    dice = random.Random(seed)
    rules = dice.choice([random_rules(seed), random_rules(seed), dice.choice(BUILT_IN), flat()])
    choices = {
        "game": dice.choice(["versus", "versus", "sprint", "dig"]),
        "length": dice.randint(1, 5),
        "ending": dice.choice(["first", "last"]),
        "targeting": dice.choice(["ring", "random", "leader", "attacker"]),
        "speed_up_after": dice.randint(0, 3),
    }
    seats = range(dice.randint(2, 4))
    hands = [dice.choice([bot(300), dropper(dice.randint(5, 40))]) for _ in seats]
    handicaps = [dice.choice([0, dice.randint(-4, 4)]) for _ in seats]
    delay = dice.uniform(0, 0.2)
    game = Game(rules, *hands, handicaps=handicaps, delay=delay, seed=seed, **choices)
    for _ in range(3):
        game.net.advance(dice.uniform(1, 3))
        link = dice.choice(game.machines).link
        link.reset() if dice.random() < 0.5 else link.hold(dice.uniform(0, 2), dice.random() < 0.5)
    watcher = game.net.join()
    if watcher.client.match:
        game.machines.append(watcher)
    dice.choice(game.machines).client.give_up()
    game.net.advance(3)
    game.referee.stop()  # some rules are very slow
    counts.update(endings(game.finish()), attacks=len(game.attacks))


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 500), marks=pytest.mark.corpus)], ids=str
)
def test_all_machines_agree_under_random_rules_and_options(seeds):
    counts = Counter()
    for seed in seeds:
        print("seed", seed)
        random_match(seed, counts)
    assert counts["attacks"] > len(seeds) / 2
    assert all(counts[ending] for ending in (events.GOAL, events.SURVIVED, events.BLOCK_OUT))
