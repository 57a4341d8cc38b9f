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
  extra-arv:
    text: The extra ARV is per force, not per detachment.
    why: >
      The source allows a second ARV where the list already offers one, without saying of what. A
      list belongs to the whole force, so we add one in all.
  needs:
    text: We could not confirm the d6 roll each grade needs; see your play sheet.
    why: >
      The source calls for a Quality Roll, but we could not check its targets. A guessed number
      would make all the odds here wrong, so you supply your own.
  each-vehicle:
    text: Each casualty gets its own roll.
    why: >
      An ARV may work on every vehicle in range at once, and the source does not say whether one
      roll serves for all. Each vehicle is a repair of its own, so we roll for each.
  only-cevs:
    text: Only CEVs gain a grade; ARVs do not.
    why: >
      The higher grade is given in the rule for engineer vehicles. The rule for recovery vehicles
      has nothing like it.
  deepening:
    text: Vehicles gain nothing from a deeper scrape.
    why: >
      The second turn of digging is described only for infantry, whose Soft Cover becomes Hard
      Cover. No better position than Hull Down is given for a vehicle.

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
