import pytest

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.ccx import decode_ccx
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.pack import Chapter


def prologue_of(content, look='format="html"'):
    level = f'<level number="1"><prologue><page>{content}</page></prologue></level>'
    return decode_ccx(f"<levelset {look}>{level}</levelset>".encode(), [1]).chapter(1).prologue


def test_levels_are_known_by_place_and_inherit_from_the_pack():
    text = b"""<levelset description="Caves" copyright="Us" author="Al" ms="yes" lynx="yes">
        <level number="2" author="Bo" lynx="no" ms="maybe" colour="red">
          <prologue><page>One</page><page>Two</page></prologue>
          <epilogue><page>Three</page></epilogue>
        </level>
        <level author="No number"/><level number="3" author="Out of range"/><unknown/>
    </levelset>"""
    story = decode_ccx(text, [10, 20])
    assert (story.description, story.author, story.copyright) == ("Caves", "Al", "Us")
    assert story.chapters == {
        10: Chapter(author="Al", compatibility={Ruleset.MS: True, Ruleset.LYNX: True}),
        20: Chapter(
            author="Bo",
            prologue=(("One",), ("Two",)),
            epilogue=(("Three",),),
            compatibility={Ruleset.LYNX: False},
        ),
    }


def test_html_becomes_paragraphs_of_text():
    html = "<style>p {}</style><p>Fish\n &amp; <i>chips</i><br/>to go</p><div>caf&eacute;</div>&c"
    assert prologue_of(f"<![CDATA[{html}]]>") == (("Fish & chips\nto go", "café", "&c"),)


def test_tags_outside_cdata_are_dropped_and_their_text_kept():
    assert prologue_of("a <b>bold</b> move") == (("a bold move",),)


def test_a_plain_page_keeps_its_lines_and_its_angle_brackets():
    assert prologue_of("\n a &lt;b&gt;\n c\n \n\n d ", look="") == (("a <b>\nc", "d"),)


def test_control_characters_are_dropped():
    assert prologue_of("a&#x9b;2J") == (("a2J",),)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_any_usual_encoding_is_read(encoding):
    assert decode_ccx('<levelset author="Zoë"/>'.encode(encoding), [1]).author == "Zoë"


def test_a_declared_encoding_is_used():
    text = '<?xml version="1.0" encoding="iso-8859-2"?><levelset author="Győző"/>'
    assert decode_ccx(text.encode("iso-8859-2"), [1]).author == "Győző"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("entity", ['"laugh"', 'SYSTEM "other.txt"'])
def test_entities_are_refused_in_any_encoding(encoding, entity):
    text = f"<!DOCTYPE levelset [<!ENTITY e {entity}>]><levelset>&e;</levelset>"
    with pytest.raises(FormatError, match="DOCTYPE"):
        decode_ccx(text.encode(encoding), [1])


@pytest.mark.parametrize(
    "data", [b"<levelset>", b"<html/>", b'<?xml version="1.0" encoding="none"?><levelset/>']
)
def test_other_xml_is_refused(data):
    with pytest.raises(FormatError):
        decode_ccx(data, [1])


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Zo&amp;eacute;", "Zoé"),
        ("Zo&amp;#233; &amp;#xE9;", "Zoé é"),
        ("R&amp;D, cut&amp;copy &amp;notes; &lt;3", "R&D, cut&copy &notes; <3"),
    ],
)
def test_credits_may_hold_html_entities(written, shown):
    names = " ".join(f'{name}="{written}"' for name in ("author", "description", "copyright"))
    text = f'<levelset {names}><level number="1" author="{written}"/></levelset>'
    story = decode_ccx(text.encode(), [1])
    assert {story.author, story.description, story.copyright, story.chapter(1).author} == {shown}
