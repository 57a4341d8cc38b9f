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
  Good Order: Not Disrupted, and not Shocked.
  Impact hex: A Primary or Secondary Impact Hex of a mortar attack.
  MDRM: Mortar die-roll modifier, shown by the marker in an impact hex.
  Nationality marker: Shows that an assault is going on in its hex.
  Breakout: A retreat through a hex that the enemy holds.
  TEM: Terrain modifier.

rulings:
  stop: >
    Wherever a unit may stop, it may also go on, even along an edge. The slow terrain listed cannot
    be its fourth hex.
  goal_hex: >
    If the goal is a hex, toward means nearer; there are no laterals and no leaving the map. A unit
    may stop there after one step, or follow an edge past it.
  open: >
    A step that leads to no legal end is not open, and no hex may be entered again. With no path, a
    withdrawing unit stays put.
  along: >
    The hex left and the hex entered must both touch an impassable hex or side, or the border. A
    river may be followed either way. A unit may leave the map from any border hex but those of the
    edge opposite the FBE; this counts as a hex and ends the path, however short.
  last_resort: >
    We rank impact hexes just ahead of Breakout, the rulebook's fourth priority. Both must go toward
    the goal or laterally, and only while the unit may not yet stop. Adjacent enemies affect only
    the first two priorities.
  lateral: >
    Heading north, N, NE and NW are toward. Heading east, NE and SE are toward, and N and S lateral.
    South and west are the mirror images. A second lateral is still allowed along an edge.
  start: Treat a retreat's start hex as if it had a Nationality marker.
  checks: >
    A retreat costs at most one check for passing enemies (the Breakout hex counts too) and one for
    the Breakout.
  rulebook: >
    We follow the rulebook, not the unofficial card at cgit.asynk.ch/asynk-rules. That card leaves
    out the loss of guns, positions and Shocked vehicles, and the assault hex's exemption from
    mortars. It muddles vehicle retreats, counts only Good Order enemies for the priorities, allows
    retreats toward a Russian leader, and gives §10.5.3.1 as §10.5.3.2.

sections:
  10.3.1: Withdrawal
  10.5.3.2: Cited in error for the ban on withdrawing from an assault
  14.3.3: Retreat
  16.1.8: Assembly hex
