format: 1
title: Second World War supply
summary: >
  Ammo and replacements for the army, air and naval units of a computer wargame in which a turn is
  a day.
edition: The manual's supply chapter
version: 1.0
date: 2026-12-25
credit: >
  Unofficial aid. The rules belong to the makers of a computer game that we could not identify;
  wording and section numbers are ours.
licence: MIT (our text)
theme: {style: ledger, capitals: yes}
language: en

terms:
  Friendly city: One that is yours or an ally's.
  Contact: Being next to at least one enemy-held cell.
  Establishment: A unit's full strength on paper, its TO&E.
  Enemy-held: Occupied by enemy troops or ships.
  Line: One kind of replacement, such as personnel.
  Transport: Vehicles and horses.

rulings:
  added:
    text: What is drawn tops up the unit's load, never past its cap.
    why: >
      The rate in the field is given as a gain, and there is a most that a unit can hold. We read
      the other rates in the same way.
  all-held:
    text: Being wholly surrounded overrides the rate for contact.
    why: >
      A surrounded unit is in contact too, so both rates fit it. If contact came first, the rate for
      being surrounded could never apply.
  straight-line:
    text: >
      The manual gives only the two ends of this scale. We count {{ neighbours }} neighbours to a
      cell, and join the ends evenly.
    why: >
      With that many neighbours, each further cell held takes exactly one off the ammo. It is the
      only straight line through the manual's two figures.
  fills:
    text: One resupply gives aircraft and ships a full load.
    why: >
      The manual gives rates for army units only. For aircraft and ships it gives just the most that
      they can hold, and where they may resupply.
  bases:
    text: Which base suits which type for ammo is our reading.
    why: >
      The manual asks for a base that suits the type, and does not pair them. We start from where
      each type gets new aircraft, and add carriers for carrier aviation and tenders for seaplanes.
  aircraft:
    text: New aircraft depend on these conditions only, not on those for ammo.
    why: The manual gives new aircraft their own list of places, which is not the list for ammo.
  minimum:
    text: A unit with more actions than it needs qualifies too.
    why: >
      The manual says how many actions are needed. Nothing in it suggests that having more should
      count against a unit.
  heavy-weapons:
    text: >
      Despite their higher limit, these are equipment: the {{ establishment_needed }}% tests apply.
    why: >
      The manual puts them with transport only for the daily limit. They are neither personnel nor
      transport, which leaves equipment.

sheets:
  quick-reference:
    title: Supply and replacements
    columns: 2
    pages: 1
    cards: [resupply, army-ammo, naval-supply, terms, air-supply, replacements]
