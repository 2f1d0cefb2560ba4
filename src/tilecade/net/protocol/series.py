"""The evening's wins. They go by name, so they are still there for someone who comes back."""

from tilecade.net.protocol.names import name_key

_MOST_NAMES = 256


class Series:
    def __init__(self) -> None:
        self.winner = ""
        self._wins: dict[str, int] = {}  # the latest winner last

    def wins_of(self, name: str) -> int:
        return self._wins.get(name_key(name), 0)

    def count_win(self, name: str, first_to: int) -> None:
        key = name_key(name)
        self._wins[key] = self._wins.pop(key, 0) + 1
        if self._wins[key] == first_to:
            self.winner = name
        if len(self._wins) > _MOST_NAMES:
            del self._wins[next(iter(self._wins))]

    def rename(self, old: str, new: str) -> None:
        """The wins go along, unless the new name has its own."""
        if self.wins_of(old) and not self.wins_of(new):
            self._wins[name_key(new)] = self._wins.pop(name_key(old))
            if self.winner == old:
                self.winner = new
