"""What reading, verifying and seeking in a blocks replay cost, at two sizes ten times apart.

Needs Linux. Name "pure" or "compiled" to run only that form.
"""

import json
import os
import re
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from benchmarks.processes import FORMS, value_from
from tests.support.player import Player
from tilecade.blocks.api.game import Game
from tilecade.blocks.engine.controls import DROP, FRAMES_A_SECOND, GIVE_UP, RELEASE, UNDO
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.modes import Setup
from tilecade.blocks.match.replay import Recording, Replay
from tilecade.blocks.rules.modes import MODES
from tilecade.blocks.rules.rule_sets import usual_rules
from tilecade.play.blocks.replays import ReplayViewer

MINUTE = 60 * FRAMES_A_SECOND
FRAMES_A_PIECE = 30


def practice(minutes: int) -> Replay:
    """The bot places two pieces a second, and takes one in fifty back."""
    recording, twin = Recording(Setup(usual_rules(), MODES.built_in("practice"), 1, 1)), Game()
    twin._game = recording.match.games[0]
    slips = cycle([False] * 49 + [True])
    while recording.match.frame < minutes * MINUTE:
        care = 1 if len(twin.board.rows) < 8 else 4
        keys = [*map(int, twin.keys_for(twin.suggest(depth=care, width=care)))]
        keys = [DROP, UNDO] if next(slips) else keys
        recording.step([[code for key in keys for code in (key, key + RELEASE)]])
        for _ in range(FRAMES_A_PIECE - 1):
            recording.step([()])
        if recording.match.over:
            sys.exit("The bot has topped out.")
    recording.step([[GIVE_UP]])
    return recording.replay()


def short_sprint(frames: int, more_inputs: str = "") -> bytes:
    """A sprint that is lost at once, and then claims to go on."""
    recording = Recording(Setup(usual_rules(), MODES.built_in("sprint"), 1, 1))
    while not recording.match.over:
        recording.step([[DROP]])
    document = json.loads(replay_file.encode(recording.replay()))
    document["players"][0]["inputs"] += more_inputs
    return json.dumps(document | {"frames": frames}).encode()


def verify(path: str) -> str:
    started = time.process_time()
    replay_file.decode(Path(path).read_bytes()).audit()
    return _cost_since(started)


def seek_to_the_end(path: str) -> str:
    started = time.process_time()
    replay = replay_file.decode(Path(path).read_bytes())
    player = Player(lambda app: ReplayViewer(app, replay))
    viewer, longest = player.app.screen, 0.0
    assert isinstance(viewer, ReplayViewer)
    while viewer.position < viewer.length:
        before = time.process_time()
        player.wait(1) if viewer.position else player.tap("end")
        longest = max(longest, time.process_time() - before)
    return f"{_cost_since(started)}, longest frame {longest * 1000:.0f} ms"


def _cost_since(started: float) -> str:
    # Unlike getrusage's, this peak is not inherited from the parent.
    peak = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])
    return f"{time.process_time() - started:.2f} s, peak {peak // 1024} MB"


def main() -> None:
    most = replay_file.MOST_FRAMES
    cases = []
    for minutes in (24, 240):
        name, data = f"{minutes} minutes of practice", replay_file.encode(practice(minutes))
        cases += [(name, data, job) for job in (verify, seek_to_the_end)]
    for tenths in (1, 10):
        frames = most * tenths // 10
        dense = short_sprint(frames, "1Ll" * (frames - MINUTE))
        cases.append((f"a claim of {frames / MINUTE / 60:g} hours", short_sprint(frames), verify))
        cases.append((f"a file of {len(dense) / 10**6:.0f} MB", dense, verify))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TILECADE_HOME"] = folder
        path = Path(folder, "replay.json")
        for name, data, job in cases:
            path.write_bytes(data)
            for form in sys.argv[1:] or FORMS:
                print(f"{job.__name__}, {name}, {form}: {value_from(form, job, str(path))}")


if __name__ == "__main__":
    main()
