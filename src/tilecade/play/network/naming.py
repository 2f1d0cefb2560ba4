"""Getting a name for each seat of this machine's people, whatever the room is doing."""

from collections.abc import Sequence

from tilecade.net.protocol.client import Client
from tilecade.net.protocol.messages import Seat
from tilecade.play.app import App
from tilecade.play.blocks.series import remembered_name
from tilecade.play.widgets.text_entry import NameEntry
from tilecade.text import sentence


class Naming:
    def __init__(self, app: App, client: Client, names: Sequence[str]) -> None:
        """Any of the `names` that are missing are asked for."""
        self._app = app
        self._client = client
        self._names = dict(enumerate(names))  # the last offered, by the player's index here
        self._dealt_with: set[int] = set()  # seats

    @property
    def is_asking(self) -> bool:
        return isinstance(self._app.screen, NameEntry)

    def tick(self) -> None:
        client = self._client
        for index, seat in enumerate(self._people()):
            if self.is_asking:
                return
            if refusal := client.refused_names.pop(seat.id, ""):
                self.ask(seat, refusal)
            elif seat.name or seat.id in self._dealt_with:
                continue
            elif index in self._names:
                self._offer(seat, self._names[index])
            else:
                self.ask(seat)

    def ask(self, seat: Seat, refusal: str = "") -> None:
        app, people = self._app, [each.id for each in self._people()]
        index = people.index(seat.id)
        key = "name" if len(people) == 1 else f"player{index + 1}"
        self._dealt_with.add(seat.id)

        def done(name: str) -> None:
            app.database.remember(key, name)
            self._names[index] = name
            self._offer(seat, name)

        whose = "Your name" if len(people) == 1 else f"Player {index + 1}'s name"
        prompt = f"{sentence(refusal)} Choose another." if refusal else "The others will see it."
        suggestion = self._names.get(index) or remembered_name(app, key)
        app.push(NameEntry(app, whose, prompt, "Name", done, suggestion))

    def _people(self) -> list[Seat]:
        return [seat for seat in self._client.own_seats if not seat.bot]

    def _offer(self, seat: Seat, name: str) -> None:
        self._dealt_with.add(seat.id)
        self._client.name_seat(seat.id, name)
