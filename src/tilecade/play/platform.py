"""All that the screens need from the system they run on. They offer only what it has.

Nothing here may make a frame wait: slow things are started, and then asked after once a frame.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:  # the first frame needs none of these
    from tilecade.net.bots.opponents import StartProgram
    from tilecade.net.protocol.announcements import FoundGame
    from tilecade.net.protocol.client import Link
    from tilecade.net.protocol.room import HostOptions
    from tilecade.store.packs.sources import Download
    from tilecade.ui.views.screen import QrCode

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Sound(Protocol):
    """Plays the effects and tunes of `audio.library`, by name."""

    def set_volumes(self, effects: int, music: int) -> None:
        """Each is from 0 to 100."""

    def play(self, name: str, pitch: int = 0) -> None:
        """Play an effect, raised by `pitch` semitones."""

    def music(self, name: str | None) -> None:
        """Loop a tune, or stop with None. A change of tune also ends a pause."""

    def pause_music(self, paused: bool) -> None: ...


class WorkError(Exception):
    """Long work was cancelled, or what ran it has died."""

    def __str__(self) -> str:
        return "The work stopped before it was done."


class Job(Protocol[T_co]):
    def done(self) -> bool: ...

    def result(self) -> T_co:
        """Once it is done, return what the function returned, or raise what it raised."""

    def cancel(self) -> object:
        """Stop it, if it can be stopped."""


class LongWork(Protocol):
    def run(self, function: Callable[[], T]) -> Job[T]:
        """Call a function outside the frame, perhaps in another thread."""

    def compute(self, function: Callable[[], T]) -> Job[T]:
        """Call it on another core, with no files. It and its result are pickled.

        The result may be a WorkError.
        """


class FileDesk(Protocol):
    """Where files have no paths to type, as in a browser."""

    def ask_for(self, suffixes: str) -> None:
        """Let the player choose files, such as ".dat,.zip". They arrive as `Dropped`."""

    def hand_over(self, name: str, data: bytes) -> None:
        """Give the player a file to keep."""


class Server(Protocol):
    """A room that this machine hosts."""

    @property
    def local_url(self) -> str:
        """Where this machine's own players join."""

    @property
    def addresses(self) -> Sequence[str]:
        """What others can type, the likeliest first."""

    @property
    def problem(self) -> str:
        """Why others may not find the game, or nothing."""

    @property
    def page_problem(self) -> str:
        """Why browsers cannot join, or nothing."""

    def stop(self) -> None: ...


class Tab(Protocol):
    """A browser's tab, which keeps a text while its page is loaded again."""

    def recall(self) -> str: ...

    def remember(self, text: str) -> None: ...


class Finder(Protocol):
    """Looks for games on the local network until it is closed."""

    @property
    def problem(self) -> str:
        """Why none may be found, or nothing."""

    def games(self) -> Sequence[FoundGame]: ...

    def close(self) -> None: ...


class StartServer(Protocol):
    def __call__(self, options: HostOptions, bind: str | None, port: int, name: str) -> Server:
        """`bind` is None for all interfaces, and port 0 picks one. May raise NetError."""


@dataclass(frozen=True)
class Platform:
    sound: Sound
    long_work: LongWork
    clock: Callable[[], float]  # seconds, never going back
    link_to: Callable[[str], Link]  # a host, by its ws:// or wss:// URL

    # A platform may lack any of the rest.
    start_server: StartServer | None = None
    find_games: Callable[[], Finder] | None = None
    start_program: StartProgram | None = None  # a bot that speaks TBP
    download: Download | None = None  # it waits, so call it through `long_work`
    qr_code: Callable[[str], QrCode] | None = None
    tab: Tab | None = None  # its page can join no host but the one that served it
    file_desk: FileDesk | None = None
    can_quit: bool = True
    has_editor: bool = False
    has_clipboard: bool = False  # for certain: a terminal may ignore a copy without saying so
