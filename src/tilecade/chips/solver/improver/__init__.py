"""The improver: a local search for a faster win, from a slower one.

A run is cut into *legs*, each ending in an errand: a chip, an item, a button, a push, the exit, or
just a place on a long way. A change drops legs, walks one afresh, or puts them in another order.
Distances on a relaxed map say which changes are worth trying, and the real engine says which work.
Legs that a change does not touch keep their moves for as long as those still lead there.

    legs        cutting a run into legs, and playing a leg again
    walking     the quickest way to a leg's goal, and the relaxed distances
    ordering    a shorter order for a row of legs
    search      choosing changes, and trying them
"""
