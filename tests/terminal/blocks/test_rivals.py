import re
from dataclasses import replace

import pytest

from tests.terminal.samples import LOOKS, NAMES, ring
from tilecade.terminal import screen
from tilecade.terminal.canvas import Canvas, Rendering

SIZES = [(80, 24), (100, 24), (170, 45), (250, 70)]


def lines(view, size=(80, 24)):
    canvas = Canvas(*size)
    assert screen.draw(canvas, view, Rendering(shaded=False, lettered=True))
    return ["".join(character for character, _ in row) for row in canvas.rows]


def text(view, size=(80, 24)):
    return "\n".join(lines(view, size))


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("ours", "count"), [(0, 4), (0, 8), (1, 4), (1, 8), (2, 4), (2, 8)])
@pytest.mark.parametrize("look", LOOKS)
def test_everyone_is_named_and_our_neighbours_are_marked(look, ours, count, size):
    view = ring(look, ours, count)
    waiting = replace(view, game=replace(view.game, caption="Reconnecting...", urgent=True))
    assert "Reconnecting..." in text(waiting, size)
    shown = text(view, size)
    assert [name for name in NAMES[:count] if name not in shown] == []
    marks = re.findall("TARGET|ATTACKER|RIVAL|TO ▸", shown)
    last_rival = (ours, count) == (2, 4)
    neighbours = ["RIVAL"] if last_rival else ["ATTACKER", "TARGET"]
    assert sorted(marks) == (neighbours if ours else ["TO ▸"] * (count - 1))


def test_at_80_by_24_an_opponent_is_a_name_and_a_stack_height():
    shown = "\n".join(line[58:].strip() for line in lines(ring("modern", 1)))
    assert "TARGET\nGrace\n███░░··· 7+4\n" in shown
    assert "Zoë 日本\nOUT\n" in shown
    assert "ATTACKER\nLinus\n████·····  7\n" in shown


@pytest.mark.parametrize("count", [3, 4, 8])
def test_a_watcher_at_80_by_24_sees_everyones_hold_and_next(count):
    shown = text(ring("modern", 0, count))
    assert (shown.count("HOLD"), shown.count("NEXT")) == (count, count)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("ours", range(3))
def test_a_racers_progress_and_a_lost_link_show(ours, size):
    view = ring("modern", ours)

    def changed(**change):
        others = (*view.game.others[:-1], replace(view.game.others[-1], **change))
        return text(replace(view, game=replace(view.game, others=others)), size)

    assert changed(progress=0.25) != changed(progress=0.75)
    assert re.search("N ?O +L ?I ?N ?K", changed(banner="NO LINK"))


def test_opponents_grow_with_the_terminal():
    view = ring("modern", 1)
    half_blocks = [text(view, size).count("▀▀▀") for size in [(99, 24), (100, 24), (170, 45)]]
    assert half_blocks == [0, 7, 0]
    assert text(view, (170, 45)).count("TTTTTT") >= 6


def test_two_players_keep_hold_and_previews_beside_six_opponents():
    shown = text(ring("modern", 2))
    assert (shown.count("HOLD"), shown.count("NEXT")) == (2, 2)
    assert "Ada ▸ Grace" in shown


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("ours", range(3))
def test_a_name_stays_plain_and_within_its_board(ours, size):
    view = ring("modern", ours)

    def named(name):
        *before, board, last = view.game.others
        others = (*before, replace(board, name=name), last)
        return lines(replace(view, game=replace(view.game, others=others)), size)

    plain, nasty = named("x"), named("\x1b[2J\u202e漢e\u0301\n" * 40)
    assert sum(one != other for one, other in zip(plain, nasty, strict=True)) == 1
    assert "".join(nasty).isprintable()
    assert all(name in "".join(nasty) for name in NAMES if name != "Barbara")
