# River Crossing is a small game made up to show what refgen can do. Change anything in it.
# Every .yaml file in this folder is part of the game; split them as you like.
format: 1
title: River Crossing
summary: Blue must force the river before time runs out, and Red must hold it. An example to learn from.
edition: First edition
version: 1.0
date: 2026-12-25
credit: An original game by the refgen project.
licence: MIT
theme: {logo: art/logo.svg}

# Write [[Step]] or [[Step|steps]] in any text to link to a term.
terms:
  Step: One level of a unit's strength. A unit that loses a step is flipped, or removed if it was flipped already.
  Supply: A unit is in supply if a line of hexes, none in an enemy zone of control, joins it to its own map edge.
  Victor: A unit that took part in the combat that forced a retreat.
  Zone of control: The hexes next to a unit. It reaches across the river.

# A ruling is your reading of an unclear rule. Write ^its_name where it applies.
rulings:
  friends:
    text: A friendly unit does not cancel an enemy zone of control for a retreat.
    why: The rule for retreats makes no exception for a hex that holds a friend, so we make none.

# Titles for the section numbers that text cites with §.
sections:
  2: Sequence of play
  3: Movement
  4: Barrage
  5: Combat
  6: Retreat
