"""For each format: valid inputs to start from, and what must hold for any input at all.

A check may be refused with the format's own error. What is accepted must play, or be written and
read back the same. Checks may write in the working folder.
"""

import random
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import NamedTuple
from unittest.mock import patch

import msgspec

from tests.support.blocks import random_frames
from tests.support.chips import random_moves
from tests.support.network import Network, Puppet, idle, reckless
from tests.support.random_packs import assert_consistent, random_pack_text, whole_state
from tests.support.random_rules import random_rules_text
from tilecade.blocks import arena
from tilecade.blocks.engine.game import Game
from tilecade.blocks.formats import replay_file
from tilecade.blocks.formats.fumen.digits import FumenError
from tilecade.blocks.formats.fumen.pages import FumenPage, decode_fumen, encode_fumen
from tilecade.blocks.formats.fumen.position import position_in
from tilecade.blocks.match.match import Match, places
from tilecade.blocks.match.modes import Player, Setup, SetupError
from tilecade.blocks.match.position import Position
from tilecade.blocks.match.replay import Recording
from tilecade.blocks.model.vocabulary import Piece, Placement
from tilecade.blocks.rules.library import DefinitionError
from tilecade.blocks.rules.modes import MODES, modes_of
from tilecade.blocks.rules.rule_sets import RULE_SETS, usual_rules
from tilecade.blocks.tbp import messages as tbp
from tilecade.blocks.tbp.bot import Bot
from tilecade.blocks.tbp.player import ExternalPlayer
from tilecade.chips.checks.findings import check_level
from tilecade.chips.engine.codes import WON
from tilecade.chips.errors import FormatError, UnplayableError
from tilecade.chips.formats import route
from tilecade.chips.formats.builtin import builtin_pack
from tilecade.chips.formats.ccx import decode_ccx
from tilecade.chips.formats.dat import decode_dat, encode_dat
from tilecade.chips.formats.files import open_pack
from tilecade.chips.formats.text import decode_text, encode_text
from tilecade.chips.formats.tws import decode_tws, encode_tws
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution, SolutionSet
from tilecade.chips.routes.conversion import route_of, solution_of
from tilecade.chips.routes.notation import read_turns, write_turns
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.runs.verify import verify
from tilecade.chips.solver.proof import is_hopeless
from tilecade.net.protocol import messages
from tilecade.net.protocol.client import Client, Stage
from tilecade.store.files import StoreError
from tilecade.store.settings import options
from tilecade.store.settings.file import Settings

_MOST_STEPS = 200  # of a game, so that many inputs get a turn
_STROLL = tuple((tick, 1 << tick // 8 % 4) for tick in range(0, 32, 2))
_BETWEEN_MESSAGES = b"\xc1\xc1\xc1"  # MessagePack has no use for this byte
_LEVELS = Path(__file__).parent.parent / "src/tilecade/assets/levels"


class Target(NamedTuple):
    seeds: Callable[[], list[bytes]]
    check: Callable[[bytes], None]
    codec: ModuleType | None = None  # of each part
    separator: bytes = _BETWEEN_MESSAGES


def _play(level: Level) -> None:
    for ruleset in Ruleset:
        run = Solution(level_number=1, password="", ruleset=ruleset, ticks=32, moves=_STROLL)
        with suppress(UnplayableError):
            verify(level, run)
        check_level(level, ruleset)


def _dat_seeds() -> list[bytes]:
    levels = builtin_pack().levels
    return [encode_dat(Pack(levels=each)) for each in (levels[:2], *zip(levels[4::3]))]


def _check_dat(data: bytes) -> None:
    try:
        pack = decode_dat(data)
    except FormatError:
        return
    assert decode_dat(encode_dat(pack)) == pack
    _play(pack.levels[0])
    edited = replace(pack, levels=(replace(pack.levels[0], time_limit=77),))
    for encode, decode in ((encode_dat, decode_dat), (encode_text, decode_text)):
        try:
            written = encode(edited)
        except FormatError:
            continue
        assert edited.levels[0].refusal or decode(written).levels == edited.levels


def _tws_seeds() -> list[bytes]:
    runs = builtin_pack().solutions[:12]
    sets = (SolutionSet(ruleset=run.ruleset, solutions=(run,), name="a.dac") for run in runs)
    return [encode_tws(replace(each, reached=((2, "ABCD"),))) for each in sets]


def _check_tws(data: bytes) -> None:
    try:
        runs = decode_tws(data)
    except FormatError:
        return
    levels = builtin_pack().levels
    for run in runs.solutions[:1]:
        moves = tuple(move for move in run.moves if move[0] < _MOST_STEPS)
        verify(levels[run.level_number % 8], replace(run, moves=moves, ticks=run.ticks % 100))
    try:
        written = encode_tws(runs)
    except FormatError:
        return
    assert decode_tws(written) == runs


def _route_seeds() -> list[bytes]:
    pack = builtin_pack()
    runs = [run for run in pack.solutions if run.level_number == 1]
    return [route.encode_route(route_of(pack.levels[0], run)) for run in runs]


def _check_route(data: bytes) -> None:
    try:
        read = route.decode_route(data)
    except FormatError:
        return
    assert route.decode_route(route.encode_route(read)) == read
    level = builtin_pack().levels[len(data) % 8]
    verify(level, solution_of(level, replace(read, moves=read.moves[:_MOST_STEPS])))


def _check_notation(data: bytes) -> None:
    for ruleset in Ruleset:
        with suppress(FormatError):
            turns = read_turns(data.decode(errors="replace"), ruleset)
            assert read_turns(write_turns(turns, ruleset), ruleset) == turns


def _dac_seeds() -> list[bytes]:
    Path("a.dat").write_bytes(encode_dat(Pack(levels=builtin_pack().levels[:1])))
    text = '# A pack\nfile="a.dat"\nruleset = lynx ; why\nlastlevel=1\nusepasswords=n\nfixlynx=y\n'
    return [text.encode(), text.encode("utf-16"), b"FILE=A.DAT\r\nfileinsetsdir=y\x1a"]


def _check_dac(data: bytes) -> None:
    Path("a.dac").write_bytes(data)
    with suppress(FormatError):
        assert open_pack("a.dac").levels


def _ccx_seeds() -> list[bytes]:
    page = "<![CDATA[<style>p{}</style><p>One &amp; &#233;<br>two<!-- x --><td a='b'>3</p>]]>"
    text = (
        '<levelset author="A" description="B" ms="yes"><level number="1" lynx="no"><prologue>'
        f'<page format="html">{page}</page><page>A\n\nB</page></prologue></level></levelset>'
    )
    declared = f'<?xml version="1.0" encoding="windows-1252"?>{text}'
    return [text.encode(), text.encode("utf-16"), declared.encode()]


def _check_ccx(data: bytes) -> None:
    with suppress(FormatError):
        story = decode_ccx(data, [1, 2])
        chapter = story.chapter(1)
        paragraphs = [each for page in chapter.prologue + chapter.epilogue for each in page]
        words = "".join([story.description, chapter.author, *paragraphs])
        assert "\x1b" not in words
        assert words.encode().decode() == words


def _text_seeds() -> list[bytes]:
    return [path.read_bytes() for path in sorted(_LEVELS.iterdir())[:8]]


def _check_text(data: bytes) -> None:
    try:
        pack = decode_text(data)
    except FormatError:
        return
    _play(pack.levels[0])
    again = decode_text(encode_text(pack))
    assert (again.levels, set(again.solutions)) == (pack.levels, set(pack.solutions))
    with suppress(FormatError):
        encode_dat(pack)


def _definitions_seeds() -> list[bytes]:
    return [random_pack_text(random.Random(seed)).encode() for seed in range(8)]


def _check_own_things(data: bytes) -> None:
    """The input seeds a valid pack, so the time goes on playing and not on refusals."""
    chance = random.Random(data)
    level = decode_text(random_pack_text(chance).encode()).levels[0]
    timeline = Timeline(level, Ruleset.LYNX, chance.getrandbits(31), chance.randrange(8))
    states = []
    for move in random_moves(chance, _MOST_STEPS):
        if not timeline.engine.over:
            states.append(whole_state(timeline.engine))
            timeline.hold(move)
            assert_consistent(timeline.engine)
    assert timeline.engine.outcome != WON or not is_hopeless(level)
    timeline.seek(tick := chance.randrange(len(states)))
    assert whole_state(timeline.engine) == states[tick]


def _replay_seeds() -> list[bytes]:
    setups = [
        Setup(
            usual_rules(),
            MODES.built_in("practice"),
            1,
            1,
            position=Position("GGGG..GGGG", "OTI", "L"),
        )
    ]
    for rules in map(RULE_SETS.built_in, RULE_SETS.built_in_paths):
        for mode in modes_of(rules).values():
            players = (Player("Ann"),) * (2 if mode.is_versus else 1)
            setups.append(Setup(rules, (*mode.puzzles, mode)[0], 1, rules.first_level, players))
    seeds = []
    for setup in setups:
        recording = Recording(setup)
        for inputs in random_frames(1, 60):
            recording.step([inputs] * len(setup.players))
        seeds.append(replay_file.encode(recording.replay()))
    return [*seeds, arena.play("bot:0", "bot:2", matches=1, replays=True).matches[0].replay or b""]


def _check_replay(data: bytes) -> None:
    try:
        replay = replay_file.decode(data)
    except replay_file.ReplayError:
        return
    written = replay_file.encode(replay)
    assert replay_file.encode(replay_file.decode(written)) == written
    places(replay.results)
    replace(replay, frames=min(replay.frames, _MOST_STEPS)).audit()


def _rules_seeds() -> list[bytes]:
    built_in = [path.read_bytes() for path in RULE_SETS.built_in_paths.values()]
    return built_in + [random_rules_text(seed).encode() for seed in range(4)]


def _check_rules(data: bytes) -> None:
    try:
        rules = RULE_SETS.from_text("mine", data)
    except DefinitionError as error:
        assert str(error).isprintable()
        return
    assert RULE_SETS.restored(rules.name, rules.definition).digest == rules.digest
    game = Game(rules, 1)
    for inputs in random_frames(1, _MOST_STEPS):
        game.step(inputs)


def _settings_seeds() -> list[bytes]:
    seeds = [
        b"# Mine\r\nhandling.das = 99 # quick\n[sound]\nx = [\n'a', 1]\n",
        b'sound = {music_volume = 5, effects_volume = "10 %"}\n',
        "version = 1\n[Sound]\nMusic Volume: 20\n".encode("utf-16"),
    ]
    for option in options.ALL[::4]:
        value = msgspec.json.encode(option.stored(option.default))
        seeds.append(f"[{option.section}]\n{option.key} = ".encode() + value)
    return seeds


@patch("tilecade.store.settings.file._unknown", lambda *_: "")  # its guesses take most of the time
def _check_settings(data: bytes) -> None:
    path = Path("settings.toml")
    path.write_bytes(data)
    settings = Settings.load(path)
    assert all(problem.isprintable() for problem in settings.problems)
    settings.set(options.MUSIC_VOLUME, 35)
    try:
        settings.save()
    except StoreError:
        assert path.read_bytes() == data
        return
    again = Settings.load(path)
    assert [again.get(each) for each in options.ALL] == [settings.get(each) for each in options.ALL]


def _talk() -> tuple[list[bytes], list[bytes]]:
    """Return all that a leader says and hears, from its hello to its vote."""
    network, said, heard = Network(step=0.1), [], []
    leader, other = network.join("Ann"), network.join("Bo")
    client, link = leader.client, leader.link
    assert client.lobby
    said += map(messages.encode, (messages.Hello(), messages.Name(client.own_seats[0].id, "Ann")))
    heard += map(messages.encode, (messages.Welcome(client.member, "t", "main"), client.lobby))
    send, poll = link.send, link.poll
    link.send = lambda data: (said.append(data), send(data))
    link.poll = lambda: [heard.append(data) or data for data in poll()]
    leader.keys = other.keys = reckless
    client.configure(msgspec.structs.replace(client.lobby.options, ending="first"))
    client.send(messages.Start())
    network.until(lambda: client.stage is Stage.RESULTS)
    client.vote(True)
    network.settle()
    return said, heard


def _hub_seeds() -> list[bytes]:
    said = _talk()[0]
    more = (messages.AddBot("Bot"), messages.RemoveBot(2), messages.Leave())
    hello = messages.Hello(players=2, room="other", token="x")
    scripts = (said, [*said[:2], *map(messages.encode, more)], [messages.encode(hello)])
    return list(map(_BETWEEN_MESSAGES.join, scripts))


def _check_hub(data: bytes) -> None:
    """Whatever one member says, the host tells another nothing that it must refuse."""
    first, *rest = data.split(_BETWEEN_MESSAGES)[:60]
    network = Network(step=0.1)
    puppet = Puppet(network, first)
    other = network.join("Bo")
    for part in rest:
        puppet.link.send(part)
        network.advance(0.1)
    puppet.heard(messages.Ping)
    assert not other.client.farewell.startswith("the host sent"), other.client.farewell


class _Script:
    """Either a link to a host or a channel to a bot, that gives one part each time it is asked."""

    def __init__(self, parts: list[bytes]) -> None:
        self.parts = parts[:100]

    def poll(self) -> list[bytes]:
        now, self.parts = self.parts[:1], self.parts[1:]
        return now

    def ignore(self, data: bytes = b"") -> None:
        pass

    receive = poll
    dial = send = close = ignore


def _check_client(data: bytes) -> None:
    script, now = _Script(data.split(_BETWEEN_MESSAGES)), 0.0
    client = Client(script, messages.Hello(), now)
    while script.parts and client.stage is not Stage.GONE:
        client.listen(now := now + 0.1)
        if client.match:
            client.match.advance(now, idle)
        client.speak()
    client.leave()
    for match in client.take_ended_matches():
        replay_file.decode(replay_file.encode(match.replay()))


def _fumen_seeds() -> list[bytes]:
    square = Placement(Piece("O"), ((4, 0), (4, 1), (5, 0), (5, 1)))
    quiz = FumenPage("GGGG..GGGG", square, "#Q=[T](O)SZ")
    pages = [quiz, quiz._replace(rise=True, mirror=True), FumenPage(comment="é 100%", lock=False)]
    return [encode_fumen(each).encode() for each in (pages, pages[:1], [FumenPage()] * 3)]


def _check_fumen(data: bytes) -> None:
    text = data.decode(errors="surrogateescape")
    try:
        pages = decode_fumen(text)
    except FumenError:
        return
    with suppress(SetupError):
        Match(
            Setup(usual_rules(), MODES.built_in("practice"), 1, 1, position=position_in(text, -1))
        ).step([()])
    try:
        written = encode_fumen(pages)
    except FumenError:
        return
    assert decode_fumen(written) == pages


def _tbp_seeds() -> list[bytes]:
    move = tbp.Move(tbp.Location(Piece("T"), "north", 4, 0), tbp.Spin.NONE)
    start = tbp.Start([[None] * 10] * 39 + [["G", *[None] * 9]], [Piece("T")] * 3, None, 0, False)
    to_bot = (tbp.Rules(), start, tbp.Play(move), tbp.NewPiece(Piece("I")), tbp.Suggest())
    any_piece = [tbp.Move(tbp.Location(piece, "north", 4, 0), move.spin) for piece in Piece]
    from_bot = (tbp.Info("a", "1", "b", []), tbp.Ready(), *[tbp.Suggestion(any_piece)] * 3)
    return [b"".join(map(tbp.encode, each)).strip() for each in (to_bot, from_bot)]


def _check_tbp(data: bytes) -> None:
    """The same lines go to our bot, and to a game as another's."""
    lines, our_bot = data.split(b"\n")[:8], Bot(1)
    for line in lines:
        with suppress(tbp.MessageError):
            if answer := our_bot.answer(tbp.decode(line)):
                assert tbp.decode(tbp.encode(answer)) == answer
    external, game = (
        ExternalPlayer(_Script(lines)),
        Game(usual_rules(), 1, Player().handling, level=15),
    )
    for _ in range(12):
        game.step(external.inputs(game))
    assert external.forfeit.isprintable()


TARGETS = {
    "dat": Target(_dat_seeds, _check_dat),
    "tws": Target(_tws_seeds, _check_tws),
    "route": Target(_route_seeds, _check_route, msgspec.json),
    "notation": Target(lambda: [b"2L 3U RDR [1/2] (3D L, 2R) {UL} {3,-1} [2]"], _check_notation),
    "dac": Target(_dac_seeds, _check_dac),
    "ccx": Target(_ccx_seeds, _check_ccx),
    "text": Target(_text_seeds, _check_text),
    "definitions": Target(_definitions_seeds, _check_text),
    "own_things": Target(lambda: [b"seed"], _check_own_things),
    "replay": Target(_replay_seeds, _check_replay, msgspec.json),
    "rules": Target(_rules_seeds, _check_rules),
    "settings": Target(_settings_seeds, _check_settings),
    "hub": Target(_hub_seeds, _check_hub, msgspec.msgpack),
    "client": Target(lambda: [_BETWEEN_MESSAGES.join(_talk()[1])], _check_client, msgspec.msgpack),
    "fumen": Target(_fumen_seeds, _check_fumen),
    "tbp": Target(_tbp_seeds, _check_tbp, msgspec.json, b"\n"),
}
