"""What a host makes of a typed name, and when two names are the same."""

import re
import unicodedata

from tilecade.text import fit_name, folded

# Unicode calls these printable, but they leave no mark: fillers, a blank, and variation selectors.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def clean_name(typed: str) -> str:
    """Return nothing for a name that would show nothing."""
    name = fit_name(" ".join(_INVISIBLE.sub("", typed).split())).strip()
    return "" if all(unicodedata.category(each)[0] in "MZ" for each in name) else name


def name_key(name: str) -> str:
    return " ".join(folded(name).split())
