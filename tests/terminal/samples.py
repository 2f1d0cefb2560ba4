"""Hand-made views that between them use every part of the contract."""

from dataclasses import replace

from tilecade.blocks.engine.pieces import GREY, LETTERS, cells_at
from tilecade.blocks.rules.shapes import SHAPES
from tilecade.ui.looks import LOOKS
from tilecade.ui.views.blocks import BoardView, Callout, MatchView
from tilecade.ui.views.screen import KeyHint, Page, Row, RowKind, Transport, View

STATS = (
    *(("Score", "128,400"), ("Lines", "37"), ("Level", "4"), ("Time", "1:23.45")),
    *(("Pieces", "102"), ("PPS", "1.42"), ("Sent", "12")),
)
HINTS = (KeyHint("←→", "move"), KeyHint("Space", "drop"), KeyHint("Esc", "pause"))
# Each piece's letter, orientation and place.
STACK = (
    *(("I", 0, 0, 0), ("O", 0, 4, 2), ("T", 0, 6, 1), ("J", 0, 0, 2), ("S", 0, 2, 3)),
    *(("L", 3, 8, 3), ("Z", 0, 0, 4), ("I", 1, 4, 3)),
)
LAMPS = "00000000 00022000 00220000 00000000 10000000 11000011 33333333 11101111"


def board(look, **changes):
    if look == "matrix":
        lamps = bytes(int(lamp) for lamp in LAMPS.replace(" ", ""))
        return replace(BoardView(LOOKS[look], 8, 8, (), lamps=lamps, stats=STATS[:3]), **changes)
    rows = [bytearray(10) for _ in range(22 if look == "modern" else 20)]
    rows[0][:9] = rows[1][:9] = [GREY] * 9
    for letter, orientation, left, bottom in STACK:
        for x, y, cell in cells_at(SHAPES[LETTERS.index(letter)][orientation], left, bottom):
            rows[y][x] = cell
    view = BoardView(LOOKS[look], 10, 20, tuple(map(bytes, rows)), cells_at(SHAPES[3][0], 3, 14))
    view = replace(view, previews=(4,), stats=STATS[:4])
    if look == "modern":
        view = replace(view, ghost=cells_at(SHAPES[3][0], 3, 5), hold=1, previews=(1, 2, 5, 6, 7))
        view = replace(
            view, stats=STATS, callouts=(Callout("T-SPIN", 3, 0), Callout("DOUBLE", 0, 0))
        )
    return replace(view, **changes)


def alone(look, **changes):
    return View(MatchView("Sprint: clear 40 rows", (board(look, **changes),)), hints=HINTS)


def versus(look):
    left = board(look, name="Ada", attacker="Grace", garbage_ready=3, garbage_young=2, danger=True)
    right = board(look, name="Grace", attacker="Ada", banner="3")
    return View(MatchView("Two players", (left, right)), hints=HINTS)


NAMES = ("Ada", "Grace", "Wolfeschlege", "Zoë 日本", "Bot A (3)", "Edsger", "Barbara", "Linus")


def ring(look, ours, count=8):
    """The fourth player, if there is one, is out, and the second has rows waiting."""
    names = NAMES[:count]
    playing = [name for name in names if name != NAMES[3]]
    boards = [board(look, name=name, lost=name not in playing, callouts=()) for name in names]
    for index, name in enumerate(playing):
        before, after = playing[index - 1], playing[(index + 1) % len(playing)]
        seat = names.index(name)
        boards[seat] = replace(boards[seat], attacker=before, target=after)
    boards[1] = replace(boards[1], garbage_ready=2, garbage_young=2)
    return View(MatchView("Eight players", tuple(boards[:ours]), tuple(boards[ours:])), hints=HINTS)


def actions(*labels):
    return tuple(Row(RowKind.ACTION, (label,)) for label in labels)


MENU = Page(
    "tilecade",
    actions("Play", "Two players", "High scores", "Replays", "Settings", "Quit"),
    selected=0,
    help="Clear rows for as long as you can, as the pieces fall faster.",
    logo=True,
)
SETTINGS = Page(
    "Settings",
    (
        Row(RowKind.HEADING, ("Handling",)),
        Row(RowKind.CHOICE, ("Delay", "167 ms"), fraction=0.4),
        Row(RowKind.CHOICE, ("Ghost", "on")),
        Row(RowKind.TEXT, ("",)),
        Row(RowKind.FIELD, ("Name", "Zoë 日本")),
        Row(RowKind.ACTION, ("Keys", "player 1")),
    ),
    selected=1,
    help="How long a key is held before it repeats.",
    aside=board("modern"),
)
SCORES = Page(
    "High scores",
    (
        Row(RowKind.HEADING, ("#", "Name", "Score")),
        *(
            Row(
                RowKind.RECORD,
                (str(rank), f"Player {rank}", str(90000 // rank**2)),
                marked=rank == 2,
            )
            for rank in range(1, 41)
        ),
    ),
    selected=1,
)
RESULTS = Page(
    "Topped out",
    (
        *(Row(RowKind.FACT, (f"Statistic {n}", f"{n * 997:,}", f"{n}.50")) for n in range(12)),
        *actions("Play again", "Watch the replay", "High scores", "Menu"),
    ),
    selected=12,
)

VIEWS = {
    **{look: alone(look) for look in LOOKS},
    **{f"{look}-versus": versus(look) for look in LOOKS},
    **{f"{look}-results": replace(alone(look, lost=True), page=RESULTS) for look in LOOKS},
    **{f"{look}-ring-{ours}": ring(look, ours) for look in LOOKS for ours in range(3)},
    "ring-results": replace(ring("modern", 1), page=RESULTS),
    "ring-replay": replace(ring("modern", 0), transport=Transport(0.3, "0:12 / 1:30")),
    "versus-results": replace(versus("modern"), page=RESULTS),
    "replay": replace(alone("modern"), transport=Transport(0.3, "0:12 / 1:30  2x  paused")),
    "menu": View(page=MENU, hints=HINTS),
    "settings": View(page=SETTINGS, hints=HINTS, notice="The settings could not be saved."),
    "scores": View(page=SCORES, hints=HINTS),
}
