import json
import random

import pytest

from tests.support.needs import shared
from tilecade.blocks import (
    FumenError,
    FumenPage,
    Game,
    Piece,
    Placement,
    decode_fumen,
    encode_fumen,
)

FLAT_T = Placement(Piece.T, ((3, 0), (4, 0), (4, 1), (5, 0)))
FLAT_I = Placement(Piece.I, ((6, 0), (7, 0), (8, 0), (9, 0)))


@pytest.fixture
def vectors():
    lines = shared("blocks/vectors/fumen.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def as_in_vectors(page):
    return {
        "board": page.board.split()[::-1],
        "reserve": page.reserve,
        "cells": page.placement and [list(cell) for cell in page.placement.cells],
        "comment": page.comment,
    }


def test_the_vectors_are_read(vectors):
    assert len(vectors) == 74
    for case in vectors:
        assert list(map(as_in_vectors, decode_fumen(case["fumen"]))) == case["pages"]


def test_the_vectors_are_written_as_the_reference_writes_them(vectors):
    for case in vectors:
        pages = decode_fumen(case["fumen"])
        written = encode_fumen(pages)
        assert decode_fumen(written) == pages
        assert len(written) == len(case["fumen"])
        # These four pieces can name the same cells in two ways.
        if not any(page.placement and page.placement.piece in "IOSZ" for page in pages):
            assert written == case["fumen"]


def test_a_fumen_is_found_in_a_wrapped_url():
    pages = decode_fumen("https://example.org/?d115@vh\n A?VQJ&page=1")
    assert pages == [FumenPage(placement=FLAT_T)]


def test_mutated_text_is_read_or_refused_with_a_fumen_error():
    chance = random.Random(1)
    page = FumenPage("LL.GG..SSZ", FLAT_T, "#Q=[](T)IO \U0001f600", "GGGG.GGGGG", rise=True)
    original = encode_fumen([page, page._replace(mirror=True), FumenPage(placement=FLAT_I)])
    refused = 0
    for _ in range(2000):
        at = chance.randrange(len(original))
        put = "".join(chance.choices("AQgvh/+9?&%\x1b\ud800", k=chance.randrange(3)))
        text = original[:at] + put + original[at + chance.choice((0, 1, 1, 2, 999)) :]
        try:
            pages = decode_fumen(text)
        except FumenError:
            refused += 1
        else:
            assert decode_fumen(encode_fumen(pages)) == pages
            assert Game.from_fumen(text, -1).score == 0
    assert 0 < refused < 2000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("v110@7eAA4G", "v115@"),
        ("v115@", "cut off"),
        ("v115@vh!", "'!'"),
        ("v115@" + "A" * 100_000, "at most 100000 characters"),
        ("v115@" + ("vh/" + "AAA" * 64) * 32, "at most 2000 pages"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(FumenError, match=cause):
        decode_fumen(text)


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (FumenPage("GGG"), "rows are 10"),
        (FumenPage("G.........\n" * 24), "23 rows"),
        (FumenPage(placement=FLAT_T._replace(piece=Piece.O)), "do not make"),
        (FumenPage(comment="é" * 1400), "4095"),
    ],
)
def test_what_the_format_cannot_hold_is_refused(page, cause):
    with pytest.raises(FumenError, match=cause):
        encode_fumen([page])


def test_a_game_comes_back_with_its_field_hold_and_queue():
    game = Game(board="T.........\nTTGGGG..LL", queue="SZIOJL", hold="T")
    assert decode_fumen(game.fumen())[0].comment == "#Q=[T](S)ZIOJL"
    assert str(Game.from_fumen(game.fumen())) == str(game)


def test_a_quiz_advances_as_its_pieces_lock():
    quiz = "#Q=[](I)TOSZ"
    text = encode_fumen(FumenPage("", each, quiz) for each in (FLAT_T, FLAT_I, None))
    games = [Game.from_fumen(text, page) for page in range(3)]
    assert [(game.hold, game.piece) for game in games] == [(None, "I"), ("I", "O"), ("O", "S")]
    with pytest.raises(FumenError, match="0 to 2"):
        Game.from_fumen(text, 3)


def test_a_page_without_a_quiz_gives_its_piece_and_loses_its_full_rows():
    game = Game.from_fumen(encode_fumen([FumenPage("L.........\n" + "GGGGGGGGGG\n" * 5, FLAT_I)]))
    assert (game.piece, str(game.board)) == ("I", "L.........")
