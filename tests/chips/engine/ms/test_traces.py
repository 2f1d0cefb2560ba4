"""Every MS run of the corpus, against Tile World's state after each tick."""

import pytest

from tests.support.corpus import expected_rows, follow_trace
from tilecade.chips.engine import codes
from tilecade.chips.engine.ms.tables import UNMARKED

pytestmark = pytest.mark.corpus

PACKS = ["CCLP1", "CCLP2", "CCLP3"]
RECORDINGS = [
    *(f"solutions/{pack}-MS.tws" for pack in PACKS),
    *(f"walks/{pack}-MS-walk{number}.tws" for pack in PACKS for number in (1, 2)),
    *(f"walks/{pack}-MS-wait.tws" for pack in PACKS[:2]),
    *(f"walks/mixed-MS-walk{number}.tws" for number in (1, 2, 3, 4)),
]
OUTCOMES = {
    codes.RUNNING: "running",
    codes.WON: "won",
    codes.DIED: "died",
    codes.TIMED_OUT: "timed_out",
}
CAUSES = {
    codes.UNHARMED: "",
    codes.COLLIDED: "collided",
    codes.DROWNED: "drowned",
    codes.BURNED: "burned",
    codes.BOMBED: "bombed",
    codes.SQUISHED: "squished",
}
WITHOUT_MARKS = bytes(tile & UNMARKED for tile in range(256))


def ms_rows():
    return [row for row in expected_rows() if row["ruleset"] == "ms"]


class Layer:
    """What the trace says of a layer."""

    def __init__(self, tiles):
        self.tiles = bytearray(tiles)
        self.marked = list(tiles)  # with the marks last seen, since comparing lists is quick

    def set(self, cell, tile):
        self.tiles[cell] = self.marked[cell] = tile

    def differences(self, layer):
        if layer != self.marked:
            actual = bytes(layer).translate(WITHOUT_MARKS)
            if actual != self.tiles:
                pairs = enumerate(zip(actual, self.tiles, strict=True))
                return {cell: pair for cell, pair in pairs if pair[0] != pair[1]}
            self.marked = list(layer)
        return {}


def check_run(row):
    expected = {"cause": ""}
    for engine, tick, line in follow_trace(row):
        if tick == -1:
            top, bottom = Layer(line["top"]), Layer(line["bottom"])
        for cell, upper, lower in line.get("cells", ()):
            top.set(cell, upper)
            bottom.set(cell, lower)
        expected.update(line)
        where = f"level {row['level']}, tick {tick}"
        assert not top.differences(engine.top), where
        assert not bottom.differences(engine.bottom), where
        assert OUTCOMES[engine.outcome] == expected["status"], where
        assert CAUSES[engine.cause] == (expected["cause"] or ""), where
        assert engine.chips_needed == expected["chips"], where
        assert engine.items[:4] == expected["keys"], where
        assert [count > 0 for count in engine.items[4:]] == expected["boots"], where
        if engine.outcome != codes.TIMED_OUT:  # when the trace leaves him a tick behind
            assert engine.player_cell() == expected["player"], where
    check_columns(engine, row)


def check_columns(engine, row):
    limit = engine.setting.time_limit
    actual = {
        "outcome": OUTCOMES[engine.outcome],
        "cause": CAUSES[engine.cause],
        "decided_tick": engine.decided_tick if engine.over else "",
        "end_tick": engine.tick - 1,
        "tws_ticks": engine.time if engine.over else engine.time - 1,
        "seconds_left": limit - engine.time // codes.TICKS_A_SECOND if limit else "",
        "chips_needed": engine.chips_needed,
    }
    if engine.outcome != codes.TIMED_OUT:
        actual["player_cell"] = engine.player_cell()
    assert {name: str(value) for name, value in actual.items()} == {
        name: row[name] for name in actual
    }, f"level {row['level']}"


def test_no_recording_is_left_out():
    assert {row["tws"] for row in ms_rows()} == set(RECORDINGS)


@pytest.mark.parametrize("recording", RECORDINGS)
def test_every_tick_is_as_in_tile_world(recording):
    rows = [row for row in ms_rows() if row["tws"] == recording]
    assert rows
    for row in rows:
        check_run(row)
