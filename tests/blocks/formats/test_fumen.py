import json
import random
from urllib.parse import quote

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
        ("v105@7eAA4G", "version 105"),
        ("v115%2540vhAAgH", "v115@"),
        ("v115@#english.js", "cut off"),
        ("v115@vhA.AgH", "'.'"),
        ("v115@", "cut off"),
        ("v115@vh!", "'!'"),
        ("v115@" + "A" * 100_001, "at most 100000 characters"),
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
    quizzes = ("#Q=[](I)TOSZ", "#Q=[I](O)SZ", "#Q=[O](S)Z")
    text = encode_fumen(map(FumenPage, [""] * 3, (FLAT_T, FLAT_I, None), quizzes))
    games = [Game.from_fumen(text, page) for page in range(3)]
    assert [(game.hold, game.piece) for game in games] == [(None, "I"), ("I", "O"), ("O", "S")]
    with pytest.raises(FumenError, match="0 to 2"):
        Game.from_fumen(text, 3)


def test_a_page_without_a_quiz_gives_its_piece_and_loses_its_full_rows():
    game = Game.from_fumen(encode_fumen([FumenPage("L.........\n" + "GGGGGGGGGG\n" * 5, FLAT_I)]))
    assert (game.piece, str(game.board)) == ("I", "L.........")


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/?v115@bhI8KeAgH#english.js",
        "https://example.org/?d=v115%40bhI8%3FKeAgH",
        "https://example.org/#?a=1&d=v115@bhI8KeAgH&b=2",
        "https://example.org/?D115@bhI8KeAgH",
        "(see https://example.org/#v115@bhI8KeAgH).",
        "v110@neI3qbA4G",
        "v115@bhI8eeAgH",
        "v115@bhI8vhAAgH",
        "v115@bhI8vhCAgH",
    ],
)
def test_every_spelling_of_a_page_is_read(text):
    assert decode_fumen(text) == [FumenPage("GGGGGGGGG.")]


def test_version_110_counts_its_pieces_from_a_lower_top():
    assert decode_fumen("v110@7eAVeI") == [FumenPage(placement=FLAT_T)]


def test_the_length_limit_is_on_the_fumen_and_not_its_link():
    pages = [FumenPage(comment=f"{number:~>1300}") for number in range(20)]
    text = encode_fumen(pages)
    link = "https://example.org/?d=" + quote(text, safe="")
    assert len(text) < 100_000 < len(link)
    assert decode_fumen(link) == pages


def test_a_restated_quiz_starts_again():
    text = "v115@vhBxOYWAFLDmClcJSAVDEHBEooRBJoAVBUHBAAAgWWAFLDmClcJSAVDEHBEooRBJoAVBUHBAA"
    assert Game.from_fumen(text, 1).piece == "I"
    assert encode_fumen(decode_fumen(text)).count("FLDmC") == 2


# Written by tetris-fumen 1.1.3, with the comments that it reads back.
@pytest.mark.parametrize(
    ("text", "comments"),
    [
        ("v115@vhCVQYWAFLDmClcJSAVDEHBEooRB0oAVBp3BAARIBA?AA", "#Q=[](t)io #Q=[](t)io #Q=[](t)io"),
        (
            "v115@vhDVQYWAFLDmClcJSAVDEHBEooRBUoAVBp3BAARIBT?5AAAA",
            "#Q=[](T)io #Q=[](i)o #Q=[](i)o #Q=[](i)o",
        ),
        ("v115@vhDVQYVAFLDmClcJSAVjrSAVG88AYe88AZAAAAXXBR?IBAAA", "#Q=[S](T) #Q=[](S)  "),
        ("v115@vhDX3XVAFLDmClcJSAVjrSAVG88AYe88AZAAAAVwBR?IBAAA", "#Q=[S](T) #Q=[](T)  "),
        ("v115@vhCX3XUAFLDmClcJSAVjrSAVG88A4nAVBRIBAAA", "#Q=[S]()  "),
        ("v115@vhDVQYVAFLDmClcJSAVDEHBEooRBFrYwCpAAAARIBT?5AAAA", "#Q=[]()TI #Q=[](I)  "),
        (
            "v115@vhDTZXtAFLDmClcJSAVDEHBEooRBUoAVBl8ESAysmS?ATGEHBCdEHBEooRBPoAVB0AAAAVwBXXBAAA",
            "#Q=[](T);#Q=[S](O)T #Q=[](T);#Q=[S](O)T #Q=[S](O)T #Q=[O](T)",
        ),
        (
            "v115@vhDVQYZAFLDmClcJSAVjrSAVG88AYe88A53azBYBAA?AXXBRIBAAA",
            "#Q=[S](T);x #Q=[](S);x x x",
        ),
    ],
)
def test_a_page_shows_the_quiz_as_earlier_pages_left_it(text, comments):
    pages = decode_fumen(text)
    assert " ".join(page.comment for page in pages) == comments
    assert len(encode_fumen(pages)) == len(text)


def test_the_last_piece_of_a_quiz_comes_out_of_hold():
    game = Game.from_fumen(encode_fumen([FumenPage(comment="#Q=[S]()")]))
    assert (game.piece, game.hold) == ("S", None)
