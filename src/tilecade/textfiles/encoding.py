"""From a file's bytes to its text, in whichever encoding an editor saved it."""

import codecs
import math
import re
from typing import NamedTuple

# Of those that fit the bytes, the lowest wins. charset-normalizer's own order goes by how much
# the text looks like prose, and so takes some short UTF-8 files for Windows-1252.
_RANKS = {
    "utf_32": 0,  # these two fit only after a byte order mark
    "utf_16": 0,
    "utf_8": 1,
    "cp1252": 2,
    "latin_1": 3,  # fits any bytes
    "utf_16_le": 4,
    "utf_16_be": 4,
}
# UTF-16 without a mark fits the others too, but read as them it does not start like this.
_USUAL_START = re.compile(r"[\t-~][^\0]")


class Decoded(NamedTuple):
    text: str  # without a byte order mark
    encoding: str


def decode(data: bytes) -> Decoded:
    from charset_normalizer import from_bytes  # takes 16 ms, and many runs read no user's text

    matches = from_bytes(
        data.removeprefix(codecs.BOM_UTF8),
        cp_isolation=list(_RANKS),
        threshold=math.inf,  # a map of symbols is text too
        preemptive_behaviour=False,
    )
    best = min(matches, key=lambda each: (not _USUAL_START.match(str(each)), _RANKS[each.encoding]))
    return Decoded(str(best), best.encoding)
