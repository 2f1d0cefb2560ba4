"""What the finesse drill shows after a fault: where the piece went, and the right keys."""

from collections.abc import Callable
from dataclasses import replace

from tilecade.blocks.match.finesse import Fault
from tilecade.ui.views.blocks import MOST_CALLOUTS, STEADY, Callout, MatchView


def with_correction(view: MatchView, fault: Fault, key_name: Callable[[int], str]) -> MatchView:
    keys = [f"{'hold ' * press.held}{key_name(press.action)}" for press in fault.fewest]
    words = ["TRY AGAIN", *(keys or ["just drop"])][:MOST_CALLOUTS]
    callouts = tuple(Callout(text, 0, STEADY) for text in words)
    board = replace(view.boards[0], hint=fault.cells, callouts=callouts)
    caption = f"{fault.presses} presses. Try: {', '.join(keys) or 'just the drop'}"
    return replace(view, caption=caption, boards=(board,))
