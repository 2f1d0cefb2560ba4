"""The TWS files that come with added packs. They go where the editor keeps a pack's own runs."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.files import MOST_TWS_BYTES, read_solutions
from tilecade.chips.formats.tws import decode_tws
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import SolutionSet
from tilecade.store.originals import contents_of
from tilecade.store.packs.companions import folded
from tilecade.store.packs.exchange import save_runs, wins_among
from tilecade.text import counted


@dataclass(frozen=True)
class Recipient:
    levels: Path
    pack: Pack
    names: tuple[str, ...]  # of its DAT and DACs as they came, less the suffix
    notes: list[str]  # what the player should be told is appended here

    def is_named_in(self, text: str) -> bool:
        names = "|".join(re.escape(folded(name)) for name in self.names)
        return bool(re.search(rf"(?<![^\W_])({names})(?![^\W_])", folded(text)))


def keep_runs(files: dict[str, bytes], recipients: list[Recipient]) -> list[str]:
    """Give each to the pack that it names, or else to the one with most of its passwords.

    Return what is left out, and why. May raise StoreError.
    """
    owners = defaultdict(set)
    for index, recipient in enumerate(recipients):
        for level in recipient.pack.levels:
            owners[level.password].add(index)
    left_out = []
    for label, data in files.items():
        try:
            if len(data) > MOST_TWS_BYTES:
                raise FormatError(f"it is larger than {MOST_TWS_BYTES >> 20} MB, the limit")
            runs = decode_tws(data)
            counts = Counter(index for run in runs.solutions for index in owners[run.password])
            if not counts:
                raise FormatError("its runs are of no pack here")
            names = f"{Path(label).name} {runs.name}"
            best = max(counts, key=lambda at: (recipients[at].is_named_in(names), counts[at], -at))
            left_out += [f"part of {label}: {fault}" for fault in _keep(runs, recipients[best])]
        except FormatError as error:
            left_out.append(f"{label}: {error}")
    return left_out


def _keep(runs: SolutionSet, recipient: Recipient) -> list[str]:
    """Return what is wrong with the runs that are not kept."""
    pack, levels = recipient.pack, recipient.levels
    path = levels.with_name(f"{levels.stem}-{runs.ruleset.label}.tws")
    matched, strays = runs.match(pack.levels)
    rivals = dict(read_solutions(path).match(pack.levels)[0]) if contents_of(path) else {}
    # Playing them all would take seconds, but only a true win may displace a kept run.
    contested = tuple(run for level, run in matched if rivals.get(level, run) != run)
    offered = [run for level, run in matched if level not in rivals]
    wanting_in = len(offered) + len(contested)
    offered += [win for _, win in wins_among(pack, replace(runs, solutions=contested))]
    count, notes = save_runs(path, pack, replace(runs, solutions=tuple(offered)))
    if count:
        what = counted(count, f"{runs.ruleset.label} run")
        recipient.notes.extend([f"Kept {what} to watch, not as your own wins, in {path}", *notes])
    rest = {"of no level in the pack": len(strays), "no better than those kept": wanting_in - count}
    return [
        *runs.warnings,
        *(f"{counted(many, 'run')} {why}" for why, many in rest.items() if many),
    ]
