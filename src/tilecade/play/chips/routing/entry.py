"""The way into the route room."""

from collections.abc import Callable

from tilecade.chips.model.level import Level
from tilecade.chips.model.route import Start
from tilecade.chips.model.solution import Solution
from tilecade.play.app import App


def open_room(
    app: App,
    level: Level,
    keep: Callable[[Solution], object],
    best: Solution | None,
    run: Solution,
    tick: int,
) -> None:
    """Open it at a tick of a run. `keep` and `best` are as for `RouteRoom`."""
    # Most players never come here, and a page would compile these before its first menu.
    from tilecade.chips.routes.draft import Draft
    from tilecade.play.chips.routing.room import RouteRoom

    draft = Draft.of(level, run) if run.moves or tick else Draft(level, Start.of(run))
    positions = range(draft.position + 1)
    draft.back_to(next((at for at in positions if draft.tick_at(at) >= tick), draft.position))
    app.push(RouteRoom(app, draft, keep, best))
