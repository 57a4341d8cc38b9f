format: 1
title: "Hammer's Slammers: The Crucible"
summary: Recovery and engineer vehicles for the science-fiction miniatures game, with the odds and cost of digging in.
edition: Optional rules for specialist vehicles
version: 1.0
date: 2026-12-25
credit: >
  Unofficial aid. The rules are by John Treadaway (hammers-slammers.com/specialists_1.htm);
  wording and clause numbers are ours.
licence: MIT, for our own text and data
language: en

terms:
  ARV: Armoured Recovery Vehicle.
  CEV: Combat Engineer Vehicle.
  DV: Defensive value.
  LP: Leadership Point.
  Point Blank: The range band of that name; take its distance from your play sheet.
  Quality Roll: A test against the crew's grade.
  Scrape: A position dug by a CEV.
  TU: One vehicle or one infantry section.

rulings:
  needs: >
    We could not confirm the number that each grade needs. Read it from your play sheet, and roll
    that or more on one die.
  extra-arv: The list's extra ARV is one for the whole force.
  each-vehicle: The ARV rolls once for each vehicle.
  only-cevs: Only CEVs gain a grade; ARVs do not.
  deepening: Deepening does nothing for a vehicle.

sheets:
  quick-reference:
    title: Recovery and engineer vehicles
    columns: 2
    pages: 2
    cards: [specialists, field-repair, wrecks, digging-in, scrapes, terms]
