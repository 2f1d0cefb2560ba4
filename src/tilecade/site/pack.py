"""The site of one pack."""

from dataclasses import replace

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.files import MOST_PACK_BYTES
from tilecade.chips.formats.text import encode_text
from tilecade.chips.model.pack import Pack
from tilecade.site.files import site_files
from tilecade.site.sources import SITE_PACKAGES, Files
from tilecade.text import plain

PACK_FILE = "published/pack.toml"


def pack_site(pack: Pack, *, with_solutions: bool) -> Files:
    """The pack is written anew, so nothing else in the designer's files can go with it.

    May raise FormatError or NoRuntimeError.
    """
    name = plain(pack.name)
    text = encode_text(replace(pack, name=name, solutions=pack.solutions if with_solutions else ()))
    if len(text) > MOST_PACK_BYTES:
        raise FormatError(f"as text it is larger than {MOST_PACK_BYTES >> 20} MB, the limit")
    plan = {"way": "pack", "pack": f"{SITE_PACKAGES}/{PACK_FILE}"}
    return site_files(plan, name, {PACK_FILE: text})
