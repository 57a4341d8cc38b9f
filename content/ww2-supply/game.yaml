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
  Contact: An enemy army or naval unit is in a neighbouring cell.
  Establishment: A unit's full strength on paper, its TO&E.
  Held: A neighbouring cell with an enemy army or naval unit in it.
  Line: One kind of replacement, such as personnel.
  Transport: Vehicles and horses.

rulings:
  added: The ammo drawn is added to the ammo held, up to the maximum.
  all-held: “Every cell held” is tested before “in contact”.
  straight-line: >
    A cell has {{ neighbours }} neighbours, and a city gives {{ neighbours }} minus the cells held.
    The manual gives only the two ends; this is the straight line through them.
  fills: Air and naval resupply fills a unit to its maximum.
  bases: Which base suits which type for ammo is our reading.
  aircraft: New aircraft have no other conditions.
  minimum: The actions needed are a minimum.
  heavy-weapons: >
    Heavy machine guns and anti-tank weapons have the higher limit, but are equipment for the
    establishment test.

sheets:
  quick-reference:
    title: Supply and replacements
    columns: 2
    pages: 1
    cards: [resupply, army-ammo, terms, naval-supply, air-supply, replacements]
