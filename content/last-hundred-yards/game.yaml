format: 1
title: The Last Hundred Yards
summary: Withdrawal and retreat, with every legal path worked out and drawn.
edition: Series Rules v3.1, November 2023
version: 1.0
date: 2026-12-25
credit: Unofficial. The Last Hundred Yards is published by GMT Games.
licence: MIT, for our text only

terms:
  FBE: Friendly Board Edge.
  FP: Fortified Position.
  Good Order: Not [[Disrupted]], and not [[Shocked]].
  Impact hex: A Primary or Secondary Impact Hex of a mortar attack.
  MDRM: Mortar die-roll modifier, shown by the marker in an impact hex.
  Nationality marker: Shows that an assault is going on in its hex.
  Breakout: A retreat through a hex that the enemy holds.
  TEM: Terrain modifier.
  Assault Arrow: >
    If an enemy's hex has one, retreating next to that enemy brings no [[Cohesion]] check. The
    rulebook says when it is placed.
  Cohesion: The most that a unit may roll on an unmodified d10 and still pass a Cohesion check.
  Disrupted: >
    Not in [[Good Order]]. Failing a [[Cohesion]] check disrupts a unit, but one that is Russian,
    Japanese or already Disrupted takes a casualty instead.
  Regrouping: >
    A marker that a unit may get for withdrawing next to a [[Good Order]] enemy. Withdrawing removes
    an earlier one, except from Russians who are Out of Command. The rulebook has its effects.
  Shocked: Not in [[Good Order]]. A Shocked vehicle that must retreat is eliminated.

rulings:
  stop:
    text: Wherever a unit may stop, it may also go on.
    why: >
      The rules give a shortest and a longest move, and do not make a unit take either. So it may go
      on, even along an edge. Slow terrain still cannot be its fourth hex.
  goal_hex:
    text: Toward a goal hex means nearer, with no laterals.
    why: >
      The priorities are written for a board edge, and an Assembly hex or a leader is not one. We let
      a unit stop there after one step, or follow an edge past it, but not leave the map.
  open:
    text: A step is open only if it leads to a legal end.
    why: >
      Otherwise a first priority could force a unit into a dead end, and so eliminate it while
      another way was clear.
  no_way:
    text: No hex twice. With no path, a withdrawal stays put.
    why: >
      The rules eliminate a retreating unit that has no path. A withdrawal is voluntary, so we let
      the unit stay. Entering a hex twice would let a unit make up its distance on the spot.
  along:
    text: Along an edge means that both hexes touch it.
    why: >
      The rules do not say what "along" means on hexes. We ask that the hex left and the hex entered
      each touch an impassable hex or side, or the border. A river may be followed either way.
  exit:
    text: It may leave by any edge but that opposite the FBE.
    why: >
      The rules rank leaving the map third, without naming an edge, and the far edge leads straight
      away from the goal. Leaving counts as a hex and ends the path, however short.
  last_resort:
    text: The last two priorities serve only until it may stop.
    why: >
      The rules allow an impact hex when nothing else is open, but give it no rank. We put it just
      ahead of Breakout, their fourth priority. A unit that may stop needs neither. Both must go
      toward the goal or laterally, and adjacent enemies affect only the first two priorities.
  lateral:
    text: Heading east or west, north and south are lateral.
    why: >
      On these maps only those steps get no nearer and no farther. Heading north, N, NE and NW are
      all toward; heading east, NE and SE are. South and west are the mirror images. A second
      lateral is still allowed along an edge.
  start:
    text: A retreat's start hex has a Nationality marker.
    why: >
      A retreat always starts from an assault, which that marker shows. So the enemy left behind in
      that hex does not count as adjacent.
  checks:
    text: At most one check for passing, and one for Breakout.
    why: >
      The rules give the two checks in separate sections, and each is taken once the retreat is
      over. The Breakout hex counts for passing an enemy, like any other.
  rulebook:
    text: Where other aids differ, we follow the rulebook.
    why: >
      The unofficial card at cgit.asynk.ch/asynk-rules leaves out the loss of guns, positions and
      Shocked vehicles, and the assault hex's exemption from mortars. It differs on vehicle
      retreats, counts only Good Order enemies for the priorities, allows retreats toward a Russian
      leader, and gives §10.5.3.1 as §10.5.3.2.

sections:
  10.3.1: Withdrawal
  10.5.3.2: Cited in error for the ban on withdrawing from an assault
  14.3.3: Retreat
  16.1.8: Assembly hex
