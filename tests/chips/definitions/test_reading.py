"""Definitions as people type them, and each mistake with its place."""

import re

import pytest

from tests.support.own_things import HEAD, own_level, pack_text
from tilecade import chips
from tilecade.chips.definitions.catalogue import CLASSIC


def rule(text, sort="tile"):
    return f'[{sort}.it]\nrules = ["{text}"]'


def many(count, pattern):
    return "".join(pattern.replace("N", str(number)) + "\n" for number in range(count))


def refusal(text):
    with pytest.raises(chips.FormatError) as caught:
        chips.decode_text(text.encode())
    line, column = map(int, re.search(r"line (\d+), column (\d+)", str(caught.value)).groups())
    return str(caught.value), text.split("\n")[line - 1][column - 1 :]


MISTAKES = [
    # The definitions, a part of the message, and the text that it points at.
    (rule("entre: win"), "did you mean 'enter'", "entre"),
    (rule("enter: wim"), "did you mean 'win'", "wim"),
    (rule("enter win"), "EVENT: ACTION", '"enter win'),
    (rule("enter:"), "no action", ":"),
    (rule("enter player: win"), "'by', 'with', 'without'", "player"),
    (rule("enter with boots by player: win"), "in the order", "by"),
    (rule("enter by player by block: win"), "only one 'by'", "by block"),
    (rule("enter by: win"), "followed by a name", "by"),
    (rule("enter by playr: win"), "did you mean 'player'", "playr"),
    (rule("enter by wall: win"), "nothing has", "wall"),
    (rule("enter: give water"), "'water' is a tile, not an item", "water"),
    (rule("enter: become bug"), "'bug' is a creature, not a tile", "bug"),
    (rule("enter: morph chip"), "not a creature", "chip"),
    (rule("enter: become flor"), "did you mean 'floor'", "flor"),
    (rule("enter: take all tank"), "no item has", "tank"),
    (rule("enter: spawn bug"), "and a direction", "spawn"),
    (rule("enter: spawn player north"), "cannot be spawned", "player"),
    (rule("enter: spawn bug north, spawn bug east"), "only one 'spawn'", "spawn bug east"),
    (rule("enter: " + "chip, " * 8 + "win"), "8 actions", "win"),
    (rule("enter: chip win"), "comma", "win"),
    (rule("enter: turn round"), "'left' or 'right' or 'back'", "turn"),
    (rule("enter: time +1000"), "999", "time"),
    (rule("enter: time 5"), "+ or -", "time"),
    (rule("every 0: win"), "from 1 to 65535", "0"),
    (rule("every 65536: win"), "from 1 to 65535", "65536"),
    (rule("leave: press red"), "only in an 'enter' rule", "press"),
    (rule("enter: send go"), "never heard", "go"),
    (rule("signal go: win"), "never sent", "go"),
    (rule("enter: send all go"), "'all'", "all go"),
    (rule("enter: win", "creature"), "an event of tiles", "enter"),
    (rule("every 1: become wall", "creature"), "creature's rules", "become"),
    (rule("every 1: spawn bug east", "creature"), "creature's rules", "spawn"),
    ("[tile.it]\nfoting = 'ice'", "did you mean 'footing'", "foting"),
    ("[tile.it]\ncounted = true", "a tile may not have counted; an item may", "counted"),
    ("[tile.it]\ntraits = []", "an item or a creature may", "traits"),
    ("[tile.it]\ncolour = 1", "unknown key", "colour"),
    ("[tile.it]\nfooting = 'icy'", "did you mean 'ice'", "'icy'"),
    ("[tile.it]\nadmits = 'player'", "a list", "'player'"),
    ("[tile.it]\ntoggles = 'bug'", "not a tile", "'bug'"),
    ("[tile.it]\nways = [" + "'east', " * 17 + "]", "16 entries", "["),
    ("[tile.it]\nsymbol = '#'", "already stands for wall", "'#'"),
    ("[tile.it]\nsymbol = 'D'", "already stands for clone block", "'D'"),
    ("[tile.it]\nsymbol = 'ab'", "one visible character", "'ab'"),
    ("[tile.a]\nsymbol = '1'\n[item.b]\nsymbol = \"1\"", "already stands for a", '"1"'),
    ("[tile.it]\nlike = 'red key'", "is an item", "'red key'"),
    ("[tile.a]\nlike = 'b'\n[tile.b]\nlike = 'a'", "circle", "'a'"),
    ("[tile.wall]\nlike = 'wall'", "circle", "'wall'"),
    ("[tile.hot-rock]\n[item.Hot_Rock]", "defined twice", "Hot_Rock"),
    ("[tile.'bug east']", "a legend already reads", "'bug east'"),
    ("[creature.force]", "already reads 'force north'", "force"),
    ("[tile.'imp west']\n[creature.imp]", "already reads 'imp west'", "imp]"),
    ("[tile.9lives]", "start with a letter", "9lives"),
    ("[tile.'a:b']", "only letters", "'a:b'"),
    (f"[tile.{'a' * 33}]", "the most is 32", "aaa"),
    ("[tile.'pass by']", "'by'", "'pass by'"),
    ("[item.it]\ntraits = ['all seeing']", "'all'", "'all seeing'"),
    ("[item.chip]", "a classic tile", "chip"),
    ("[creature.bug]\nkind = 'block'\nmoves = []", "must stay one", "'block'"),
    ("[creature.it]\nkind = 'block'\nmoves = ['ahead']", "a block may not have moves", "moves"),
    ("[creature.it]\nlike = 'teeth'\nkind = 'block'\nmoves = []", "pace, which", "'teeth'"),
    ("[creature.it]\npushers = ['player']", "a monster may not have pushers", "pushers"),
    ("[creature.it]\nlike = 'player'\nharmless = true", "a player may not", "harmless"),
    ("[tile]\nlike = 'ice'", "[tile.NAME]", "like"),
    (many(35, "[creature.cN]") + "[creature.extra]", "140 codes", "extra"),
    (many(61, "[tile.tN]\nrules = ['signal sN: send sN']"), "60 signals", "s60"),
    (many(47, "[item.iN]\nadmits = ['iN']"), "60 words", "'i46'"),
]


@pytest.mark.parametrize(("text", "cause", "place"), MISTAKES, ids=[each[1] for each in MISTAKES])
def test_a_mistake_is_refused_with_its_place(text, cause, place):
    message, pointed_at = refusal(pack_text(text))
    assert cause in message and pointed_at.startswith(place), (message, pointed_at)


def test_a_pack_at_every_limit_plays():
    words = many(46, "[item.iN]\nadmits = ['player', 'iN']")
    signals = many(60, "[tile.tN]\nrules = ['signal sN: send sN']")
    last = "[tile.last]\nadmits = ['i45']\nrules = ['enter: send s59', 'signal s59: win']"
    text = words + signals + many(8, "[creature.cN]") + "[tile.spare]\n" + last
    game = chips.Game(own_level(text, "@12", {"1": "i45", "2": "last"}), "lynx")
    assert game.tile_at(2, 0) == 255
    for _ in range(8):
        game.push(chips.Move.EAST)
    assert game.outcome() is chips.Outcome.WON


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version = 2", "", "needs version = 2"),
        ("version = 2", "version = 1", "needs version = 2"),
        ('ruleset = "lynx"', "", "defines 'lava'"),
        ('ruleset = "lynx"', 'ruleset = "ms"', "defines 'lava'"),
        ("[level.legend]", "[level.legend]\n1 = '0x74'", "codes from 0x70"),
        ("[level.legend]", "[[level.run]]\nrules = 'ms'\nmoves = 'R'\nticks = 4", "not MS"),
        ("[level.legend]", "[[level.run]]\nrules = 'lynx'\nmoves = 'R'", "must give its ticks"),
    ],
)
def test_what_a_pack_with_definitions_needs(old, new, cause):
    assert cause in refusal(pack_text("[tile.lava]").replace(old, new))[0]


def test_ms_and_dat_refuse_the_pack_by_its_first_new_thing():
    text = "[tile.wall]\nadmits = ['ghost']\n[creature.ghost]\n[tile.lava]"
    pack = chips.decode_text(pack_text(text).encode())
    with pytest.raises(chips.UnplayableError, match="'ghost'"):
        chips.Game(pack.levels[0], "ms")
    with pytest.raises(chips.FormatError, match="'ghost'"):
        chips.encode_dat(pack)


def test_case_spacing_and_hyphens_do_not_matter():
    plain = '[tile."hot rock"]\nrules = ["enter by player without fire boots: time -5, burn"]'
    typed = '[Tile.Hot_Rock]\nRules = [" Enter  BY Player without Fire-Boots :time - 5,Burn, "]'
    assert own_level(typed, "@1", {"1": "HOT-rock"}) == own_level(plain, "@1", {"1": "hot rock"})


def test_a_legend_overrides_a_symbol_and_like_does_not_pass_one_on():
    text = "[tile.a]\nsymbol = '1'\n[tile.b]\nlike = 'a'\n[tile.wall]\nsymbol = '2'"
    name_of = own_level(text).definitions.name_of
    assert list(map(name_of, own_level(text, "12#").top[:3])) == ["a", "wall", "wall"]
    assert name_of(own_level(text, "1", {"1": "b"}).top[0]) == "b"


def test_definitions_are_written_back_as_typed_and_only_they_need_version_2():
    typed = "# Hot.\n[tile.lava]   # very\nrules = [\n  'enter: burn',  # ouch\n]\n"
    later = "\n# After the levels.\n[creature.imp]\nlike = 'bug'\n"
    pack = chips.decode_text((pack_text(typed, "@1", {"1": "imp on lava"}) + later).encode())
    written = chips.encode_text(pack)
    assert written.decode().startswith(f"{HEAD}\n{typed}{later}\n[[level]]")
    assert chips.decode_text(written) == pack
    assert chips.encode_text(chips.decode_text(pack_text("").encode())).startswith(b"version = 1")


def test_definitions_with_no_heading_of_their_own_are_written_too():
    text = "tile.lava.footing = 'ice'\nitem = { a = {}, b = { counted = true } }"
    pack = chips.decode_text(pack_text(text, "@12", {"1": "lava", "2": "b"}).encode())
    assert chips.decode_text(chips.encode_text(pack)) == pack


def test_a_level_moves_to_other_definitions_by_name():
    level = own_level("[tile.a]\n[creature.b]", "@1", {"1": "b west on a"})
    other = own_level("[creature.b]\n[item.c]\n[tile.a]", "@1", {"1": "b west on a"})
    assert level.under(other.definitions) == other != level
    with pytest.raises(LookupError, match="is not defined"):
        level.under(CLASSIC)


def test_countless_definitions_are_refused_before_the_rest_is_parsed():
    definitions = "".join(f"[tile.t{index}]\n" for index in range(2000)) + "not TOML"
    with pytest.raises(chips.FormatError, match=r"line 143, column 7: too many new things"):
        own_level(definitions)


def test_lines_that_only_look_like_countless_definitions_are_text():
    about = "".join(f"[tile.t{index}]\n" for index in range(1100))
    assert len(own_level(f"[tile.a]\nabout = '''\n{about}'''").definitions.own) == 1


def test_an_endless_rule_is_refused_at_its_start():
    with pytest.raises(chips.FormatError, match=r"line 4, column 18: .* far too many words"):
        own_level(f"[tile.a]\nrules = ['enter: become {'a ' * 200}']")
