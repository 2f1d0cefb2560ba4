"""Writes tests/fixtures/mixed/digests.json from Tile World's traces in the outside corpus.

No engine of ours is run. Usage: python -m tools.trace_digests
"""

import json
import sys
from pathlib import Path

from tests.support.corpus import MIXED, corpus, expected_rows
from tests.support.needs import SHARED
from tests.support.states import digest_of, traced_states


def trace_digests() -> dict[str, dict[str, str]]:
    """Return the digests by the name of the walks' file, and then by level number."""
    digests: dict[str, dict[str, str]] = {}
    for row in expected_rows():
        if row["pack"] == "mixed":
            levels = digests.setdefault(Path(row["tws"]).stem, {})
            levels[row["level"]] = digest_of(traced_states(corpus(row["trace"])))
    return digests


if __name__ == "__main__":
    if not (SHARED / "chips/corpus").is_dir():
        sys.exit("This needs the outside corpus in ../shared/chips/corpus: see docs/testing.md.")
    (MIXED / "digests.json").write_bytes(json.dumps(trace_digests(), indent=1).encode() + b"\n")
