"""A whole bot: try every placement, and keep the one that leaves the tidiest board."""

from itertools import pairwise

from tilecade import blocks


def untidiness(board: blocks.Board) -> int:
    heights = board.heights()
    bumps = sum(abs(left - right) for left, right in pairwise(heights))
    return 8 * board.count_holes() + sum(heights) + bumps


def tidiest_placement(game: blocks.Game) -> blocks.Placement:
    def untidiness_after(placement: blocks.Placement) -> int:
        game.push(placement)
        result = untidiness(game.board)
        game.pop()
        return result

    return min(game.legal_placements(), key=untidiness_after)


if __name__ == "__main__":
    game = blocks.Game(seed=1)
    while game.lines < 40 and not game.over:
        game.play(tidiest_placement(game))
    print(game)
    print(f"{game.lines} lines, {game.score} points")
