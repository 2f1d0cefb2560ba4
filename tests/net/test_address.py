import pytest

from tilecade.net.address import NetError, page_of, room_in, url_of


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("attic", "ws://attic:7432"),
        (" 192.0.2.7 ", "ws://192.0.2.7:7432"),
        ("attic.local:80", "ws://attic.local:80"),
        ("attic/", "ws://attic:7432"),
        ("::1", "ws://[::1]:7432"),
        ("[2001:db8::7]", "ws://[2001:db8::7]:7432"),
        ("[2001:db8::7]:9000", "ws://[2001:db8::7]:9000"),
        ("fe80::1%eth0", "ws://[fe80::1%eth0]:7432"),
        ("ws://attic:9000", "ws://attic:9000"),
        ("WSS://games.example/blocks?x=1", "wss://games.example/blocks?x=1"),
    ],
)
def test_an_address_may_be_typed_in_any_usual_form(typed, url):
    assert url_of(typed) == url


@pytest.mark.parametrize(
    "typed",
    [
        *("", ":", ":80", "attic:", "attic:0", "attic:65536", "attic:port", "a b", "a..b", "a:b:c"),
        *("[::1", "[attic]", "[::1]x", "attic/path", "ftp://attic", "ws://", "ws://me:pw@attic"),
        *("ws://attic/#top", "attic\x1b[2J", "at\ntic", "x" * 300, "\udcff"),
    ],
    ids=ascii,
)
def test_anything_else_is_refused_in_one_plain_line(typed):
    with pytest.raises(NetError, match="type HOST, HOST:PORT or the URL") as refusal:
        url_of(typed)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 120


@pytest.mark.parametrize(
    ("url", "room"),
    [("ws://192.0.2.1:7432", ""), ("wss://example.org/blocks", "a&b #ü"), ("ws://[::1]:7/", "x")],
)
def test_the_address_that_a_lobby_shows_leads_back_to_its_room(url, room):
    link = page_of(url, room)
    assert link.startswith("http") and link.isascii() and " " not in link
    assert (url_of(link), room_in(link)) == (url, room)
