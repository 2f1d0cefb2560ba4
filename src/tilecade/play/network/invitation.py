"""How others can join a room: its address, and a QR code of it for phones."""

from dataclasses import replace

from tilecade.net.address import page_of
from tilecade.play.network.visit import RoomMenu, Visit
from tilecade.play.widgets.menu import Item, action, text
from tilecade.text import sentence
from tilecade.ui.views.screen import Page, QrCode

_LONGEST_IN_A_CODE = 400  # characters; a larger one fits no window


def links(visit: Visit) -> list[str]:
    """The likeliest comes first. None has the password."""
    server = visit.server
    urls = [f"ws://{address}" for address in server.addresses] if server else []
    return [page_of(url, visit.client.room) for url in urls or [visit.url]]


def code_of(visit: Visit, link: str) -> QrCode | None:
    encode = visit.app.platform.qr_code
    is_useful = not _page_problem(visit) and len(link) <= _LONGEST_IN_A_CODE
    return encode(link) if encode and is_useful else None


def in_brief(visit: Visit) -> str:
    link = links(visit)[0]
    if visit.server and visit.server.problem:
        words = sentence(visit.server.problem)
    elif _page_problem(visit):
        words = f"Others choose Join, or type {link}"
    else:
        words = f"Others choose Join, or open {link}" if visit.server else f"Others open {link}"
    return "\n".join(filter(None, (words, _page_problem(visit))))


def _page_problem(visit: Visit) -> str:
    problem = visit.server.page_problem if visit.server else ""
    return problem and sentence(problem)


class InvitationMenu(RoomMenu):
    title = "Invite"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._turns = 0

    def items(self) -> list[Item]:
        visit = self.visit
        advice = "Open this in a browser, or type it under Join:"
        problems = [visit.server and visit.server.problem, _page_problem(visit)]
        other = action("Another address", self._turn, "This machine is on several networks.")
        return [
            text("Type this under Join:" if _page_problem(visit) else advice),
            text(self._link, marked=True),
            *(text(sentence(problem)) for problem in problems if problem),
            text(),
            action("Back", self.back),
            *[other] * (len(links(visit)) > 1),
        ]

    def page(self) -> Page:
        return replace(super().page(), aside=code_of(self.visit, self._link))

    @property
    def _link(self) -> str:
        known = links(self.visit)
        return known[self._turns % len(known)]

    def _turn(self) -> None:
        self._turns += 1
