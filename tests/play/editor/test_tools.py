import pytest

from tests.support.editing import Author
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.editing.cells import stack_at
from tilecade.chips.model.level import Ruleset
from tilecade.chips.runs.verify import verify
from tilecade.ui.editor_commands import COMMANDS
from tilecade.ui.events import Command, Hover, Interrupted, Mouse, Touch
from tilecade.ui.views.editor import NoteKind


@pytest.fixture
def author():
    author = Author()
    yield author
    author.app.quit()


def tops(author, *cells):
    return [stack_at(author.level, cell)[0] for cell in cells]


def wire_a_trap(author):
    author.paint(Tile.BROWN_BUTTON, (2, 2))
    author.paint(Tile.TRAP, (4, 2))
    author.press("w")
    author.drag((2, 2), (4, 2))


def win(author, key="f5"):
    author.press(key)
    author.hold("right")
    author.until(lambda: author.view.editor)
    author.release("right")
    author.until(lambda: all("..." not in note.text for note in author.report.runs))


def test_a_quick_stroke_has_no_gaps_and_is_one_step_to_undo(author):
    before = author.level
    author.paint(Tile.WATER, (2, 2), (9, 2), (9, 5))
    assert author.level.top.count(Tile.WATER) == 11
    author.press("ctrl+z")
    assert (author.level, author.view.editor.modified) == (before, False)


@pytest.mark.parametrize(
    ("key", "held", "count"),
    [("l", {}, 4), ("b", {}, 12), ("b", {"shift": True}, 16), ("f", {}, 899)],
)
def test_each_tool_covers_its_shape(author, key, held, count):
    author.press(key)
    author.paint(Tile.WATER, (2, 2), (20, 20), (5, 5), **held)
    assert author.level.top.count(Tile.WATER) == count


def test_a_path_turns_corners_and_is_taken_up_by_going_back(author):
    author.press("t")
    author.drag((2, 2), (6, 2), (4, 2), (4, 3))
    assert tops(author, (3, 2), (4, 2), (5, 2)) == [Tile.ICE, Tile.ICE_NORTH_EAST, Tile.FLOOR]


def test_the_right_button_erases_one_layer_however_often_it_crosses(author):
    author.paint(Tile.GRAVEL, (2, 2))
    author.paint(Tile.BLOCK, (2, 2))
    author.drag((2, 2), (3, 2), (2, 2), secondary=True)
    assert stack_at(author.level, (2, 2)) == (Tile.GRAVEL, Tile.FLOOR)


def test_a_forced_layer_buries_a_tile_and_the_eyedropper_finds_it(author):
    author.press("tab", "tab")
    author.paint(Tile.FIRE, (0, 0))
    author.app.handle(Command("tile", Tile.CHIP))
    author.drag((0, 0), alt=True)
    assert stack_at(author.level, (0, 0)) == (Tile.WALL, Tile.FIRE)
    assert author.view.editor.workspace.tile == Tile.FIRE


@pytest.mark.parametrize(("ending", "painted"), [("escape", 0), (Interrupted(), 1)])
def test_escape_drops_a_stroke_but_losing_the_focus_keeps_it(author, ending, painted):
    author.app.handle(Mouse(Touch.PRESS, 2, 2))
    author.press(ending) if ending == "escape" else author.app.handle(ending)
    author.point((5, 2))
    assert (tops(author, (2, 2), (5, 2)).count(Tile.WALL), author.title) == (painted, None)


def test_a_moved_selection_takes_its_wire_and_spares_what_it_passes(author):
    wire_a_trap(author)
    author.paint(Tile.CHIP, (2, 4))
    author.press("s")
    author.drag((2, 2))
    author.drag((2, 2), (2, 4))
    author.press("down")
    assert author.level.trap_wires == (((2, 5), (4, 2)),)
    assert tops(author, (2, 2), (2, 4)) == [Tile.FLOOR, Tile.CHIP]


def test_a_selection_stops_at_the_edge_and_four_turns_change_nothing(author):
    wire_a_trap(author)
    before = author.level
    author.press("s")
    author.drag((2, 2), (4, 2))
    author.press("r", "r", "r", "r")
    assert author.level == before
    author.drag((2, 2), (99, 2))
    assert author.level.trap_wires == (((29, 2), (31, 2)),)


def test_cells_are_pasted_turned_into_another_pack(author):
    wire_a_trap(author)
    author.press("s")
    author.drag((2, 2), (4, 2))
    author.press("ctrl+c", "ctrl+n")
    author.choose("Discard the changes")
    author.press("ctrl+v", "r")
    author.drag((10, 10))
    assert author.level.trap_wires == (((10, 9), (10, 11)),)
    author.press("ctrl+x")
    assert (author.level.trap_wires, tops(author, (10, 9))) == ((), [Tile.FLOOR])


def test_a_wire_to_the_wrong_tile_is_refused_with_the_reason(author):
    wire_a_trap(author)
    author.drag((2, 2), (9, 9))
    assert "brown button to a trap" in author.view.notice
    assert author.level.trap_wires == (((2, 2), (4, 2)),)


def test_one_wire_too_many_is_refused_with_the_reason(author):
    author.paint(Tile.RED_BUTTON, (0, 2), (31, 2))
    author.paint(Tile.CLONE_MACHINE, (4, 4))
    author.press("w")
    for x in range(32):
        author.drag((x, 2), (4, 4))
    assert len(author.level.clone_wires) == 31
    assert "32 clone wires, and a DAT holds 31" in author.view.notice


def test_monsters_are_ordered_by_clicks_and_in_the_list(author):
    author.paint(Tile.BALL_NORTH, (2, 2), (4, 2))
    author.press("m")
    author.drag((4, 2))
    author.drag((3, 2))
    assert author.level.monsters == ((4, 2), (3, 2), (2, 2))
    author.press("f3")
    author.tap("right", "down", "delete")
    assert author.level.monsters == ((3, 2), (4, 2))
    author.tap("enter")
    assert author.level.monsters == ((3, 2), (4, 2), (2, 2))


def test_a_hint_is_edited_at_its_cursor(author):
    author.press("f2")
    author.choose("Hint")
    author.write("Mind the gap")
    author.choose("Hint")
    author.tap("left", "left", "left", "delete", "home", "end", "left", "left")
    author.write("tr")
    assert author.level.hint == "Mind the trap"


@pytest.mark.parametrize(
    ("field", "typed", "reason"),
    [
        ("Hint", "a" * 255, "255 characters in its hint"),
        ("Title", "日本", "Windows-1252"),
        ("Time", "soon", "whole number"),
        ("Time", "70000", "0 to 65535"),
    ],
)
def test_what_a_dat_cannot_hold_is_refused_and_stays_to_be_mended(author, field, typed, reason):
    author.press("f2")
    author.choose(field)
    author.write(typed)
    assert (author.title, author.view.editor.modified) == (field, False)
    assert typed in author.words and reason in author.words


def test_chips_are_counted_until_a_number_is_typed_and_again_on_request(author):
    author.paint(Tile.CHIP, (2, 2), (4, 2))
    assert author.level.chips_needed == 3
    author.press("f2")
    author.choose("Chips")
    author.write("3")
    author.choose("Done")
    author.paint(Tile.CHIP, (2, 3), (3, 3))
    assert author.level.chips_needed == 3
    author.press("f2")
    author.choose("Count the chips")
    author.choose("Done")
    author.paint(Tile.CHIP, (2, 4), (3, 4))
    assert author.level.chips_needed == 7


def test_a_look_at_the_number_of_chips_does_not_set_it(author):
    author.press("f2")
    author.choose("Chips")
    author.tap("enter")
    author.choose("Done")
    author.paint(Tile.CHIP, (2, 2), (4, 2))
    assert author.level.chips_needed == 3


def test_findings_follow_the_edits_and_lead_to_their_cells(author):
    author.paint(Tile.RED_BUTTON, (2, 2))
    cells = [note.cell for note in author.report.findings]
    author.app.handle(Command("finding", cells.index((2, 2))))
    assert author.view.editor.spotlight == (2, 2)
    assert NoteKind.ERROR in [note.kind for note in author.report.findings]
    author.paint(Tile.EXIT, (2, 2))
    assert author.report.findings == ()


def test_a_tile_under_the_mouse_is_named_and_described(author):
    author.app.handle(Hover(Command("tile", Tile.THIEF)))
    assert author.view.editor.status == ("Thief", "Takes all the player's boots, but no keys.")


@pytest.mark.parametrize("ruleset", list(Ruleset))
def test_a_win_is_kept_and_judged_again_after_each_edit(author, ruleset):
    place = list(Ruleset).index(ruleset)
    author.paint(Tile.EXIT, (18, 15))
    author.press(*["f8"] * place)
    win(author)
    (run,) = author.editor.document.runs()
    assert run.ruleset is ruleset and verify(author.level, run).won
    assert run.origin.value == "unaided"
    assert author.report.runs[place].kind is NoteKind.GOOD
    author.paint(Tile.WALL, (17, 15))
    author.until(lambda: author.report.runs[place].kind is NoteKind.ERROR)
    author.press("ctrl+z")
    author.until(lambda: author.report.runs[place].kind is NoteKind.GOOD)


def test_a_win_from_the_cursor_is_not_kept(author):
    author.paint(Tile.EXIT, (4, 2))
    before = author.level
    author.point((2, 2))
    win(author, "f6")
    assert (author.level, author.editor.document.runs()) == (before, [])


def test_a_level_that_lynx_refuses_says_why(author):
    author.drag((15, 15), secondary=True)
    author.press("f8", "f5")
    assert author.view.editor and "Lynx cannot play" in author.view.notice


def test_no_shortcut_is_given_to_two_commands():
    chords = [chord for entry in COMMANDS.values() for chord in entry.chords.split()]
    assert len(chords) == len(set(chords))
