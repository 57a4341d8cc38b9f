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
language: en

terms:
  City: An own or allied city. Any other place counts as outside.
  Contact: Having at least one held cell next to the unit.
  Establishment: A unit's full strength on paper, its TO&E.
  Held: Occupied by an enemy army or naval unit.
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
  aircraft: New aircraft have no other conditions.
  minimum: The actions needed are a minimum.
  heavy-weapons: >
    Despite their higher limit, these are equipment: the {{ establishment_needed }}% tests apply.

sheets:
  quick-reference:
    title: Supply and replacements
    columns: 2
    pages: 1
    cards: [resupply, army-ammo, terms, naval-supply, air-supply, replacements]
