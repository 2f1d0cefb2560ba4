"""Those whom a leader has removed, and who may not come back yet."""

from collections import deque
from dataclasses import dataclass

from tilecade.net.protocol import limits
from tilecade.net.protocol.members import Member
from tilecade.net.protocol.messages import Hello
from tilecade.net.protocol.names import clean_name, name_key
from tilecade.net.protocol.passwords import is_same_secret

_MOST_BANS = 64


@dataclass(frozen=True)
class _Ban:
    began: float
    token: str
    names: frozenset[str]
    address: str
    address_is_shared: bool

    def covers(self, hello: Hello, address: str, now: float) -> bool:
        if hello.token:
            return is_same_secret(hello.token, self.token)
        if address != self.address:
            return False
        is_fresh = now < self.began + limits.ADDRESS_BAN_SECONDS
        is_named = name_key(clean_name(hello.name)) in self.names
        return is_named or (is_fresh and not self.address_is_shared)


class Bans:
    def __init__(self) -> None:
        self._bans: deque[_Ban] = deque(maxlen=_MOST_BANS)

    def add(self, member: Member, names: list[str], others: list[Member], now: float) -> None:
        """An address that others in the room have too is an office's or a proxy's."""
        shared = any(other.address == member.address for other in others)
        keys = frozenset(name_key(name) for name in names if name)
        self._bans.append(_Ban(now, member.token, keys, member.address, shared))

    def covers(self, hello: Hello, address: str, now: float) -> bool:
        return any(ban.covers(hello, address, now) for ban in self._current(now))

    def covers_name(self, name: str, now: float) -> bool:
        return any(name_key(name) in ban.names for ban in self._current(now))

    def _current(self, now: float) -> list[_Ban]:
        return [ban for ban in self._bans if now < ban.began + limits.BAN_SECONDS]
