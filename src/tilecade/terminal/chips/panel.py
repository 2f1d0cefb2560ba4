"""What goes beside the map: the status and a card."""

from tilecade.chips.definitions.catalogue import CLASSIC
from tilecade.chips.definitions.tiles import Tile
from tilecade.terminal import colours
from tilecade.terminal.canvas import BLANK, Box, Canvas, Glyph, Line, Style, glyphs
from tilecade.terminal.chips.art import TileSize
from tilecade.terminal.chips.drawings import Drawings
from tilecade.text import align, shorten, width, wrap
from tilecade.ui.views.chips import CURSOR, Card, Sheet, Status, Tone

NARROWEST = 13
ROOMY = 34  # from this width, a label and its value share a line, and a card fits

_LABEL = Style(colours.MUTED)
_VALUE = Style(colours.LIGHT, bold=True)
_TITLE = Style(colours.GOLD, bold=True)
_HURRY = Style(colours.LIGHT, colours.DANGER, bold=True, solid=True)
_TAG = Style(colours.FIELD, colours.ACCENT, solid=True)
_TONES = {Tone.PLAIN: colours.GOLD, Tone.HINT: colours.ACCENT, Tone.BAD: colours.DANGER}
_KEYS = range(Tile.BLUE_KEY, Tile.FLIPPERS)
_BOOTS = dict(
    zip(range(Tile.FLIPPERS, Tile.PLAYER_NORTH), ("swim", "fire", "skate", "grip"), strict=True)
)
_SLOT = 7
_ITEM_LINES = 3


def status_lines(status: Status, room: int, small: TileSize, drawings: Drawings) -> list[Line]:
    """Each fact keeps its place, whatever the others are."""
    seconds = status.clock or ("---" if status.seconds is None else str(status.seconds))
    time = glyphs("TIME " if status.clock else "TIME  ", _LABEL) + glyphs(
        f"{seconds:>3}", _HURRY if status.hurry else _VALUE
    )
    chips = glyphs("CHIPS ", _LABEL) + glyphs(f"{status.chips:>3}", _VALUE)
    keys = [_slot(status, tile, small, drawings) for tile in _KEYS]
    boots = [_slot(status, tile, small, drawings) for tile in _BOOTS]
    tags = [glyphs(f" {tag} ", _TAG) for tag in status.tags]
    number = glyphs(f"Level {status.number}", _LABEL)
    if room >= ROOMY:
        return [
            _row(number, glyphs(f"· {status.ruleset}", _LABEL)),
            glyphs(shorten(status.title, room), _TITLE),
            _row(time, [BLANK] * 3, chips),
            _row(glyphs("KEYS ", _LABEL), *keys),
            _row(glyphs("BOOTS", _LABEL), *boots),
            *(
                _row(glyphs("     " if index else "ITEMS", _LABEL), line)
                for index, line in enumerate(_own_items(status, room - 6, small, drawings))
            ),
            _row(*tags),
        ]
    own_items = _own_items(status, room, small, drawings)
    title = [*wrap(status.title, room), "", ""][: 2 if own_items[2:] else 3]
    return [
        number,
        glyphs(status.ruleset, _LABEL),
        *(glyphs(line, _TITLE) for line in title),
        time,
        chips,
        glyphs("KEYS", _LABEL),
        *(_row(left[:6], right[:6]) for left, right in (keys[:2], keys[2:])),
        glyphs("BOOTS", _LABEL),
        *boots,
        *own_items,
        *tags,
    ]


def _row(*parts: Line) -> list[Glyph]:
    return [glyph for part in parts for glyph in (*part, BLANK)][:-1]


def _slot(status: Status, tile: int, small: TileSize, drawings: Drawings) -> list[Glyph]:
    count = status.items[tile - Tile.BLUE_KEY]
    if not count:
        return glyphs(align("·", _SLOT), Style(colours.FRAME))
    drawing = drawings[tile]
    is_classic = drawings.definitions[tile] is CLASSIC[tile]
    words = _BOOTS[tile] if tile in _BOOTS and is_classic else f"×{min(count, 999)}"
    return [*drawing.lines(small)[0], *glyphs(align(words, _SLOT - 2), Style(drawing.ink))]


def _own_items(status: Status, room: int, small: TileSize, drawings: Drawings) -> list[Line]:
    """Names are left out if they do not fit, and then the last items, which the legend lists."""

    def entry(tile: int, count: int, named: bool) -> Line:
        drawing = drawings[tile]
        words = f" {drawing.label}" * named + f"×{count}" * (count > 1)
        return [*drawing.lines(small)[0], *glyphs(words, Style(drawing.ink))]

    for named in (True, False):
        entries = [entry(tile, count, named) for tile, count in status.own_items]
        lines = _flowed(entries, room)
        if len(lines) <= _ITEM_LINES and all(len(line) <= room for line in lines):
            return lines
    shown = min(len(entries), _ITEM_LINES * room // 3)
    while len(lines) > _ITEM_LINES:
        shown -= 1
        lines = _flowed([*entries[:shown], glyphs(f"+{len(entries) - shown}", _VALUE)], room)
    return lines


def _flowed(entries: list[Line], room: int) -> list[Line]:
    lines: list[Line] = []
    for entry in entries:
        if lines and len(lines[-1]) + 1 + len(entry) <= room:
            lines[-1] = _row(lines[-1], entry)
        else:
            lines.append(entry)
    return lines


def sheet_lines(sheet: Sheet, room: int, height: int) -> list[Line]:
    verdict = [glyphs(line, _TITLE) for line in wrap(sheet.verdict, room)]
    facts = [glyphs(line, _LABEL) for line in wrap(sheet.facts, room)]
    moves = [
        [
            *glyphs(done, _VALUE),
            *(
                glyph
                for each in ahead
                for glyph in glyphs(each, _TAG if each == CURSOR else _LABEL)
            ),
        ]
        for done, ahead in sheet.lines(room, max(1, height - len(verdict) - len(facts)))
    ]
    lines: list[Line] = [*verdict, *moves, *facts]
    return lines[:height]


def card_lines(card: Card, room: int) -> list[str]:
    """`room` is the width of the card with its frame."""
    return [line for paragraph in card.paragraphs for line in wrap(paragraph, room - 4)]


def draw_card(canvas: Canvas, card: Card, box: Box) -> None:
    ink = _TONES[card.tone]
    canvas.fill(box, colours.GROUND)
    canvas.frame(box, Style(ink))
    canvas.centre(box.inset(1, 0), box.y, f" {card.title} ", Style(ink, bold=True))
    lines, room = card_lines(card, box.width), box.height - 2
    if len(lines) > room:
        lines[room - 1 :] = [shorten(" ".join(lines[room - 1 :]), box.width - 4)]
    for y, line in enumerate(lines, box.y + 1):
        canvas.write(box.x + (box.width - width(line)) // 2, y, line, Style())
