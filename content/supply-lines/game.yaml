format: 1
title: Supply lines
summary: >
  Company upkeep and air support for a forum campaign set in 1942 and played on a map of areas.
edition: Draft rules
version: 1.0
date: 2026-12-25
credit: >
  Unofficial aid. The rules belong to the author of the forum campaign's draft, who expects the
  numbers to change; wording and section numbers are ours.
licence: MIT (our text)
language: en

terms:
  Airbase: The only place where aircraft load troops or supplies.
  Connected: In direct touch with a supply line.
  Cut off: Not in direct touch with a supply line.
  Long move: More than {{ short_move }} spaces in a day.
  Stock: The supplies that a company holds.
  Upkeep: The supplies that a company uses every day.

rulings:
  battle-day: The battle-day costs already include upkeep.
  replaces: The smaller delivery replaces the usual {{ line_supply }}; it is not added to it.
  drop: An air drop reaches only a cut-off company.
  one-sum: A day is settled as one sum, and stock never goes below zero.
  keeps-nothing: A company that is destroyed or surrenders keeps nothing.
  running-out: >
    A cut-off company surrenders if the day would take its stock below zero; a connected one holds
    on at zero.
  airspace: Transport flights need controlled airspace too.
  days: A round is a day, and an aircraft refuelled by convoy is out for {{ convoy_days }} days.

sheets:
  quick-reference:
    title: Upkeep and air support
    columns: 2
    pages: 1
    cards:
      - upkeep
      - company-day
      - terms
      - cut-off
      - air-support
      - flying-home
      - day-table
