"""The bot with no screen: alone, or against another."""

from collections.abc import Sequence

from tilecade.blocks.bot.player import BotPlayer
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.match.match import Match, places
from tilecade.blocks.match.modes import Player, Setup
from tilecade.blocks.rules.mode import Mode
from tilecade.blocks.rules.modes import usual_versus


def play_alone(
    rules: Rules, strength: int, seed: int, pieces: int, level: int = 0, mode: Mode | None = None
) -> Game:
    """Play at full speed until that many pieces have locked, or the game ends."""
    match = mode and Match(Setup(rules, mode, seed, rules.first_level))
    game = match.games[0] if match else Game(rules, seed, level=level, levels_rise=False)
    bot = BotPlayer(strength, seed, paced=False)
    while game.tally.pieces < pieces and not game.ending:
        if match:
            match.step([bot.inputs(game)])
        else:
            game.step(bot.inputs(game))
    return game


def play_match(rules: Rules, strengths: Sequence[int], seed: int) -> list[int]:
    """Play versus at each strength's own pace, and return each seat's place."""
    match = Match(
        Setup(rules, usual_versus(), seed, rules.first_level, (Player(),) * len(strengths))
    )
    bots = [BotPlayer(strength, seed + seat) for seat, strength in enumerate(strengths)]
    while not match.over:
        match.step([bot.inputs(game) for bot, game in zip(bots, match.games, strict=True)])
    return places(match.results())
