"""Runs a rule on every case at once: all its inputs, and every fall of its dice.

As in the odds, what is equal is merged, so the work follows the different values that a rule
works out and not the cases that lead to them. Unlike the odds, this remembers which cases lead
where, so that it can name one that fails, or those in which two versions of a rule differ.

    decisions    a value for every case, with equal parts stored once
    space        the cases of a rule: which inputs are asked in what order, and picking cases out
    expressions  an expression for every case, worked out piece by piece
    cohorts      the cases that are at one point of a rule, and those that have failed
    sweep        a rule and its calls, through `bodies` (tables, modifiers) or `steps`
    falls        the ways that a roll can fall, and the faces that give each
    at_once      a short cut for rules that roll much: their odds, with the inputs as dice
"""
