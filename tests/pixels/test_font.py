import pygame
import pytest

from tilecade.pixels import font
from tilecade.pixels.palette import RED, WHITE
from tilecade.text import width


def picture(text, style=font.PLAIN):
    return pygame.image.tobytes(font.render(text, WHITE, style).surface, "RGBA")


@pytest.mark.parametrize("text", ["\0", "\x1b", "\n", "\u202e", "\ud800", "漢", "😀", "ที่"])
def test_any_text_is_as_wide_as_in_a_terminal(text):
    assert font.render(f"a{text}b", WHITE).surface.size == (font.WIDTH * width(f"a{text}b"), 10)


def test_a_character_the_font_lacks_is_one_placeholder():
    assert picture("漢") == picture("😀") == picture("\ue000 ") != picture("  ")


@pytest.mark.parametrize("style", [font.PLAIN, font.BOLD])
def test_accented_letters_and_arrows_have_their_own_glyphs(style):
    characters = "eéëłžßЖ←→↑↓…\ue000"
    assert len({picture(character, style) for character in characters}) == len(characters)


def test_a_combining_accent_joins_its_letter():
    assert picture("e\u0301") == picture("é")


def test_an_accent_that_the_font_lacks_is_left_off():
    assert picture("ǎỆ") == picture("aE")


def test_text_is_one_solid_colour():
    text = font.render("Sharp", RED.base, font.LARGE).surface
    pixels = [text.get_at((x, y)) for x in range(text.width) for y in range(text.height)]
    assert {tuple(pixel) for pixel in pixels if pixel.a} == {(*RED.base, 255)}


def test_long_text_is_cut_with_a_mark():
    assert font.shorten("abcdefgh", 30) == "abcd…"
    assert font.shorten("abcde", 30) == "abcde"


def test_wrapping_keeps_line_breaks_and_splits_long_words():
    assert font.wrap("ab cd ef\nghijklm", 30) == ("ab cd", "ef", "ghijk", "lm")


def bold_rows(character):
    glyph = font.render(character, WHITE, font.BOLD).surface
    return ["".join(".#"[bool(glyph.get_at((x, y)).a)] for x in range(6)) for y in range(10)]


@pytest.mark.parametrize("character", 'WwMШшЖФΨМ#"*…')
def test_a_symmetrical_letter_stays_so_in_bold_and_keeps_its_gaps(character):
    rows = bold_rows(character)
    assert rows == [row[::-1] for row in rows]
    assert any("." in row.strip(".") for row in rows)


def test_a_bold_m_has_three_legs():
    assert "#.##.#" in bold_rows("m")
