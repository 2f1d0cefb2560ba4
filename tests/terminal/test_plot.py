import pytest

from tilecade.terminal.pages.plot import LINES, plot_lines
from tilecade.ui.views.plot import Plot

PLOT = Plot(((0, 0), (1, 1), (0.5, 1)), "900", "5", "2026-01-01", "2026-02-01")


@pytest.mark.parametrize("room", [12, 26, 58])
def test_a_plot_fills_its_room_with_each_result_at_its_height(room):
    lines = ["".join(character for character, _ in line) for line in plot_lines(PLOT, room)]
    assert [len(line) for line in lines] == [room] * LINES
    assert [y for y, line in enumerate(lines) if "•" in line] == [0, 4, 8]
    assert lines[8].startswith("  5│•")
    assert (lines[0][:3], lines[0][-1], lines[4][-1]) == ("900", "─", "•")
