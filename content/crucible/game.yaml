format: 1
title: "Hammer's Slammers: The Crucible"
summary: >
  Recovery and engineer vehicles for the science-fiction miniatures game, with the odds and cost
  of digging in.
edition: Optional rules
version: 1.0
date: 2026-12-25
credit: >
  Unofficial aid. The rules are by John Treadaway (hammers-slammers.com/specialists_1.htm);
  wording and section numbers are ours.
licence: MIT (our text)
theme: {style: compact}
language: en

terms:
  ARV: Armoured Recovery Vehicle.
  CEV: Combat Engineer Vehicle.
  DV: Defensive value.
  LP: Leadership Point.
  Point Blank: A range; look up its distance in the main rules.
  Quality Roll: A roll whose target depends on the crew's grade.
  TU: One vehicle or one infantry section.

rulings:
  extra-arv: The extra ARV is per force, not per detachment.
  needs: We could not confirm the d6 roll each grade needs; see your play sheet.
  each-vehicle: Each casualty gets its own roll.
  only-cevs: Only CEVs gain a grade; ARVs do not.
  deepening: Vehicles gain nothing from a deeper scrape.

sheets:
  quick-reference:
    title: Specialist vehicles
    columns: 2
    pages: 1
    cards:
      - recovery-vehicles
      - field-repair
      - wrecks
      - engineer-vehicles
      - digging-in
      - scrapes
      - terms
