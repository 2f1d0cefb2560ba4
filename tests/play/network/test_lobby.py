import pygame
import pytest

from tests.support.party import column, is_playing, replays, table
from tilecade.blocks.formats import replay_file
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.net.protocol.room import HostOptions
from tilecade.pixels.pygame_canvas import PygameCanvas
from tilecade.pixels.scale import SMALLEST
from tilecade.pixels.scene import Scene
from tilecade.store.settings import options
from tilecade.terminal import screen
from tilecade.terminal.canvas import Canvas, Rendering
from tilecade.ui.page_layout import SELECTABLE


def test_the_leader_sets_the_options_and_a_guest_only_reads_them(party):
    ana, ben = party.host(), party.guest("Ben")
    chosen = {"Attacks go to": "anyone", "Sudden death": "after 0:30", "Series": "first to 3"}
    ana.choose("Options")
    for label, value in chosen.items():
        ana.set(label, value)
    party.run(10)
    assert ("Options", "modern versus, first to 3") in ben.rows
    party.choose(ben, "Options", "Series")
    assert set(chosen.items()) < set(ben.rows) == set(ana.rows)
    assert "Only the leader" in ben.view.notice


def test_a_guest_plays_the_hosts_own_rules_with_a_handicap_and_new_handling(party):
    ben = party.machine()
    ana = party.host()  # the last profile made is the one whose files are read
    RULE_SETS.own_folder.mkdir(parents=True)
    (path := RULE_SETS.own_path("narrow")).write_text("width = 6")
    ana.choose("Options")
    ana.set("Rules", "narrow")
    path.unlink()
    party.choose(ben, "Join", "Ana's game")
    party.name(ben, "Ben")
    party.choose(ana, "Done", "2")
    ana.set("Handicap", "140%")
    party.choose(ben, "Settings")
    ben.app.settings.set(options.DAS, 100)
    party.choose(ana, "Back")
    assert column(ana, "Handicap") == {"Ana": "-", "Ben": "140%"}
    party.choose(ana, "Start")
    assert ben.view.game.boards[0].width == 6
    party.lose(ben)
    players = replay_file.decode(replays(ana)[0]).setup.players
    assert [(each.burden, each.handling.das) for each in players] == [(100, 167), (140, 100)]


def test_whoever_sits_out_watches_and_can_take_a_seat_again(party):
    ana, _, cy = party.host(), party.guest("Ben"), party.guest("Cy")
    party.choose(cy, "Sit out")
    assert list(table(ana)) == ["Ana", "Ben"] and "Cy" in ana.words
    party.choose(ana, "Start")
    assert cy.view.game.caption == "Watching: you sit the next match out"
    cy.tap("escape")
    party.choose(cy, "Lobby", "Take a seat", "Watch the match")
    assert cy.view.game.caption == "Watching: you have a seat in the next match"


def test_the_removed_and_the_locked_out_are_told_why(party):
    ana, ben = party.host(), party.guest("Ben")
    party.choose(ana, "The room", "Ben", "Remove")
    assert "removed" in ben.words
    party.choose(ana, "Newcomers")
    assert "locked" in party.guest().words


def test_on_a_server_the_lead_is_handed_over(party):
    party.open_server(HostOptions(dedicated=True))
    ana, ben = party.guest("Ana"), party.guest("Ben")
    party.choose(ana, "2", "Make leader")
    assert "Waiting for Ben to start" in ana.words and ben.rows[0][0] == "Start"


def test_a_match_starts_without_a_guest_at_the_name_prompt_who_types_on(party):
    ana, ben, idler = party.host(), party.guest("Ben"), party.guest()
    idler.type("Ev")
    party.choose(ana, "Start")
    party.lose(ben)
    for player in (ana, ben):
        party.choose(player, "Rematch")
    assert is_playing(ana) and ("Name", "Ev") in idler.rows
    party.name(idler, "e")
    assert idler.view.game.caption == "Watching: you have a seat in the next match"


def test_a_player_who_is_renaming_is_told_of_the_start(party):
    ana, ben = party.host(), party.guest("Ben")
    party.choose(ben, "2", "Rename")
    party.choose(ana, "Start")
    assert ben.title == "Your name" and "has begun" in ben.view.notice
    ben.tap("escape")
    assert is_playing(ben)


def assert_all_in_sight(view):
    scene, canvas = Scene(), Canvas(80, 24)
    scene.draw(PygameCanvas(pygame.Surface(SMALLEST, depth=32)), view)
    pointed = {point.row for y in range(SMALLEST[1]) if (point := scene.point((320, y), False))}
    assert pointed == {i for i, row in enumerate(view.page.rows) if row.kind in SELECTABLE}
    assert screen.draw(canvas, view, Rendering(shaded=False, lettered=True))
    shown = "".join(character for row in canvas.rows for character, _ in row)
    assert not {"▾", "▴", "…"} & set(shown)


@pytest.mark.parametrize("guests", [6, 7])
def test_a_full_rooms_lobby_and_results_fit_the_smallest_screens(party, guests):
    ana = party.host("W" * 12)
    others = [party.guest(f"{'W' * 11}{number}") for number in range(guests)]
    watcher = party.machine("Join", "Players here", "Players here", "Ana's game")
    party.run(10)
    assert "Watching" in watcher.words
    assert_all_in_sight(ana.view)
    party.choose(ana, "Start")
    party.lose(*others)
    party.choose(ana, "Rematch")
    assert_all_in_sight(ana.view)
