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
  FV: Fighting Vehicle.
  Good Order: Neither Disrupted nor Shocked.
  Impact hex: A Primary or Secondary Impact Hex of a mortar attack.
  MDRM: Mortar die-roll modifier, shown by the marker in an impact hex.
  Nationality marker: Shows that an assault is going on in its hex.
  Breakout: A retreat through a hex that the enemy holds.
  TEM: Terrain modifier.

rulings:
  goal_hex: >
    Toward a hex means nearer to it, with no laterals and no leaving the map. Following an edge may lead
    on past it.
  stop: A unit may stop at any legal end, or go on. A slow hex cannot be fourth.
  open: >
    A step is open only if it leads on to a legal end. No hex is entered twice. With no path, a
    withdrawing unit stays.
  along: >
    Both hexes touch an impassable hex or side, or the border; either way along a river is open.
    Leaving the map counts as a hex and ends the path, however short. It is allowed from any border
    hex not on the edge opposite the FBE.
  last_resort: >
    Impact hexes rank before Breakout. Both go toward the goal or laterally, and only while the
    unit may not yet stop. Adjacent enemies do not affect these or the third priority.
  lateral: >
    Toward north is N, NE or NW. Toward east is NE or SE, and N and S are lateral. South and west
    mirror these. A second lateral may still be taken along an edge.
  start: A retreat's start hex counts as having a Nationality marker.
  checks: At most one check for passing enemies, in the Breakout hex too, and one for the Breakout.
  rulebook: >
    Where the unofficial card at cgit.asynk.ch/asynk-rules differs, we follow the rulebook. That
    card omits the elimination of guns, positions and Shocked vehicles, and the assault hex's
    exemption from mortar attack. It garbles the vehicles' retreat, applies the priorities to Good
    Order enemies only, lets a retreat head for a Russian leader, and cites §10.5.3.2 for §10.5.3.1.

sections:
  10.3.1: Withdrawal
  10.5.3.2: Cited in error for the ban on withdrawing from an assault
  14.3.3: Retreat
  16.1.8: Assembly hex
