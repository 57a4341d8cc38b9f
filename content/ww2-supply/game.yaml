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
  added: What is drawn tops up the unit's load, never past its cap.
  all-held: Being wholly surrounded overrides the rate for contact.
  straight-line: >
    The manual gives only the two ends of this scale. We count {{ neighbours }} neighbours to a
    cell, and join the ends evenly.
  fills: One resupply gives aircraft and ships a full load.
  bases: Which base suits which type for ammo is our reading.
  aircraft: New aircraft depend on these conditions only, not on those for ammo.
  minimum: A unit with more actions than it needs qualifies too.
  heavy-weapons: >
    Despite their higher limit, these are equipment: the {{ establishment_needed }}% tests apply.

sheets:
  quick-reference:
    title: Supply and replacements
    columns: 2
    pages: 1
    cards: [resupply, army-ammo, naval-supply, terms, air-supply, replacements]
