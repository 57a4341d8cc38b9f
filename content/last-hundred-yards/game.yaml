format: 1
title: The Last Hundred Yards
summary: Withdrawal and retreat, with every legal path worked out and drawn.
edition: Series Rules v3.1, November 2023
version: 1.0
date: 2026-12-25
credit: Unofficial. The Last Hundred Yards is published by GMT Games.
licence: MIT for our text and drawings; the game belongs to its owners.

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
  stop: A unit may stop at any legal end, or go on. A slow hex cannot be the fourth.
  start: A retreat's start hex counts as having a Nationality marker.
  goal_hex: Toward a hex means nearer to it, with no laterals and no leaving the map.
  open: A step is open only if it leads on to a legal end. No hex is entered twice.
  along: >
    Both hexes touch an impassable hex or side, or the border; either way along a river is open.
    Leaving the map ends the path, counts as a hex, and is barred on the edge opposite the FBE.
  last_resort: >
    Toward the goal or lateral, and only while the unit may not yet stop. These and the third
    priority ignore adjacent enemies.
  lateral: Heading east or west, north and south are lateral. A second may still go along an edge.
  checks: At most one check for passing enemies, in the Breakout hex too, and one for Breakout.
  rulebook: >
    Where the unofficial card at cgit.asynk.ch/asynk-rules differs, we follow the rulebook. That
    card omits the elimination of guns, positions and Shocked vehicles, and the assault hex's
    exemption from mortar attack. It garbles the vehicles' retreat, applies the priorities to Good
    Order enemies only, lets a retreat head for a Russian leader, and cites the next section for
    the ban on withdrawing from an assault.

sections:
  10.3.1: Withdrawal
  14.3.3: Retreat
  16.1.8: Assembly hex
