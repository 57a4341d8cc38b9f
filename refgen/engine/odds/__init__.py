"""Exact odds: every state that a rule can be in is carried through its steps at once.

A state is the values of the variables, with a weight: the number of equally likely ways to get
there. Take a rule that three times rolls a d6 and adds 1 to `hits` on a 5 or 6:

    at the start    hits=0 ×1
    after pass 1    hits=0 ×4    hits=1 ×2                             out of 6
    after pass 2    hits=0 ×16   hits=1 ×16   hits=2 ×4                out of 36
    after pass 3    hits=0 ×64   hits=1 ×96   hits=2 ×48   hits=3 ×8   out of 216

Nothing reads a roll after its pass, so states that differ only in it merge, and the work follows
the 4 states, not the 216 falls. Everything here serves to keep the states few:

    walk      moves the states on, from one operation of engine/program.py to the next
    flow      knows which variables still matter; `states` merges what is then equal
    hidden    keeps a throw as one table of ways (`spreads`) until something reads it
    acting    applies an operation to a state, by `parts` or by `pairs` where that is cheaper
    faces     finds how little a rule sees of a large pool (`uses`, `findings`, `pools`)
"""

from refgen.engine.odds.walk import Oddsmaker

__all__ = ["Oddsmaker"]
