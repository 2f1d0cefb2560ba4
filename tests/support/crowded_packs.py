"""Definitions that use up every code, and have no art."""

_TILES = ["", 'like = "ice"', "admits = []", 'rules = ["enter: destroy"]', 'like = "red door"']
_CREATURES = ["", 'like = "teeth"', 'kind = "block"', 'kind = "player"', "harmless = true"]


def crowd(tiles=0, items=0, creatures=0):
    """Their names are as alike as can be."""
    return "".join(
        [f'[tile."thing {n}"]\n{_TILES[n % 5]}\n' for n in range(tiles)]
        + [f'[item."thing i{n}"]\ncounted = true\n' for n in range(items)]
        + [f'[creature."thing c{n}"]\n{_CREATURES[n % 5]}\n' for n in range(creatures)]
    )


CROWDS = {
    "tiles": crowd(tiles=140),
    "creatures": crowd(creatures=35),
    "mixed": crowd(40, 40, 15),
    "greek": "".join(f'[tile."{"λ" * n}"]\n' for n in range(1, 31)),
}
