"""The planner: a best-first search over macro moves.

A win can take thousands of steps, too many to search one by one. But most steps only lead to the
next thing that matters, so the planner searches over *macro moves*: walk to that chip, door, button
or block, and use it; push a block all the way to where it is needed; or wander at random.
It chooses them on a simple model of the game, which has no monsters, and then
plays each on the real engine. So a fault in the model can lose a solution, but never invent one.

A *node* is the game just after a macro move. It has an estimate of the *work* left, and its untried
macro moves, each with a *rank*. For both, lower is better. One step of the search:

1. Take the node with the least work plus rank from the best bucket, and its best macro move.
2. Play that on a copy of the node's game: by the shortest walk or, if that fails, by a small search
   among the monsters. One that may go better with other timing is put back with a worse rank.
3. Sweep up whatever can be taken for free, so that its order is never searched.
4. Unless the result has been seen before, make it a node, and list and rank its macro moves.

The estimate can be wrong. After a fatal push, say, thousands of nodes may all look nearly won. So
nodes with the same inventory and about the same work share a *bucket*, and a bucket's priority gets
worse with each try. In time the search leaves a dead end, and backtracks to an earlier bucket.

    search, strategy     the loop above, and its settings
    state, movement      the model of the game, and where a step leads in it
    macros, delivery     listing macro moves, and the pushes that bring a block to its target
    pilot, execution     playing them, and getting past monsters
    estimate             the work and the ranks, from `reachability`, `pushes` and `graph`
    novelty              a preference for states with something in a new place
"""
