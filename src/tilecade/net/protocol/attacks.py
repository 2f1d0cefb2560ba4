"""Whom each attack is for, and how large it arrives. Only the host decides this."""

import random

from tilecade.blocks.match.match import Match
from tilecade.blocks.match.modes import EVEN
from tilecade.blocks.match.track import MOST_ROWS_AN_ATTACK
from tilecade.net.protocol import limits
from tilecade.net.protocol.messages import Attack, Targeting


class Attacks:
    """It keeps the match's `targets` up to date, unless they go round the ring."""

    def __init__(self, match: Match, targeting: Targeting) -> None:
        count = len(match.games)
        self.announced: list[Attack] = []
        self._match = match
        self._targeting = targeting
        self._chance = random.Random(match.setup.seed)
        self._sent = [0] * count  # rows
        self._received = [0] * count  # attacks
        self._left_over = [0] * count  # hundredths of a row, which go with the next attack
        self._chosen: dict[int, int] = {}  # by source: who was drawn, or who last attacked it
        self.aim()

    def send(self, source: int, amounts: list[int], frame: int) -> list[Attack]:
        """Announce what one frame sends, which all goes to one target."""
        target = self._match.target_of(source)
        if target is None:
            return []
        attacks = [
            Attack(source, target, rows) for each in amounts for rows in self._scaled(each, target)
        ]
        del attacks[max(0, limits.most_attacks(frame) - self._received[target]) :]
        self._received[target] += len(attacks)
        self._sent[source] += sum(amounts)
        self.announced += attacks
        if self._targeting == "attacker":
            self._chosen[target] = source
        else:
            self._chosen.pop(source, None)
        self.aim()
        return attacks

    def aim(self) -> None:
        """Call it when a board has ended."""
        if not self._match.setup.in_ring:
            self._match.targets = [self._target_for(place) for place in range(len(self._sent))]

    def _target_for(self, source: int) -> int:
        games = self._match.games
        ring = [(source + distance) % len(games) for distance in range(1, len(games))]
        rivals = [place for place in ring if not games[place].ending] or ring
        if self._targeting == "leader":
            return max(rivals, key=self._sent.__getitem__)
        if (chosen := self._chosen.get(source, source)) in rivals:
            return chosen
        if self._targeting == "random":
            self._chosen[source] = self._chance.choice(rivals)
            return self._chosen[source]
        return rivals[0]

    def _scaled(self, amount: int, target: int) -> list[int]:
        hundredths = self._left_over[target] + amount * self._match.setup.players[target].burden
        rows, self._left_over[target] = divmod(hundredths, EVEN)
        return [min(left, MOST_ROWS_AN_ATTACK) for left in range(rows, 0, -MOST_ROWS_AN_ATTACK)]
