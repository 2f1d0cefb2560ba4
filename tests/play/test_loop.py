from tests.support.player import Player
from tilecade.play.loop import MOST_STEPS_A_FRAME, Loop
from tilecade.ui.events import Key, Quit, Redraw


class Face:
    def __init__(self, *polls):
        self.polls = list(polls)
        self.drawn = []

    def poll(self):
        return self.polls.pop(0) if self.polls else [Quit()]

    def draw(self, view):
        self.drawn.append(view)


def test_only_a_change_or_damage_is_drawn_and_a_key_shows_at_once():
    face = Face([], [], [Key("down", True)], [], [Redraw()])
    loop, counts = Loop(Player().app, face), []
    for _ in range(5):
        loop.frame()
        counts.append(len(face.drawn))
    assert counts == [1, 1, 2, 2, 3] and face.drawn[1].page.selected == 1


def test_late_frames_are_caught_up_but_a_long_stall_is_not():
    now, steps = [0.0], []
    oversleeps = iter([0, 2.5 / 60, 0, 10, 0, 0])
    loop = Loop(Player().app, Face([], [], [], [], []))
    frame = loop.frame
    loop.frame = lambda count: (steps.append(count), frame(count))

    def sleep(seconds):
        now[0] += seconds + next(oversleeps)

    loop.run(lambda: now[0], sleep)
    assert steps == [1, 1, 3, 1, MOST_STEPS_A_FRAME, 1]
