"""Draw the README's two animations. Run from the repository's root: python -m tools.animations"""

from collections.abc import Iterator
from itertools import islice

from tilecade.pixels.gif import Gif
from tilecade.play.chips.replay import ReplayViewer
from tilecade.store.packs.library import find_pack
from tilecade.ui.views.screen import View
from tools.screenshots import CHIPS_LEVEL, IMAGES, bot_match, fresh_app, whole

FRAMES_A_SECOND = 60
FRAMES_A_PICTURE = 4


def blocks() -> Iterator[View]:
    return islice(bot_match("modern"), 14 * FRAMES_A_SECOND, 24 * FRAMES_A_SECOND)


def chips() -> Iterator[View]:
    pack = find_pack("builtin")
    level = next(level for level in pack.levels if level.title == CHIPS_LEVEL)
    run = next(each for each in pack.solutions if each.level_number == level.number)
    with fresh_app() as app:
        app.push(ReplayViewer(app, level, run, lambda _: None))
        for _ in range(8 * FRAMES_A_SECOND):
            app.tick()
            yield app.view()


def main() -> None:
    for views in (blocks, chips):
        gif = Gif(1)
        for view in islice(views(), 0, None, FRAMES_A_PICTURE):
            gif.add(whole(view), FRAMES_A_PICTURE / FRAMES_A_SECOND)
        (IMAGES / f"{views.__name__}.gif").write_bytes(gif.finish())


if __name__ == "__main__":
    main()
