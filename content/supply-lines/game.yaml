format: 1
title: Supply lines
summary: >
  Keep companies fed and aircraft flying in a play-by-forum campaign of 1942.
edition: Draft rules
version: 1.0
date: 2026-12-25
credit: >
  Unofficial aid. The rules belong to the author of the forum campaign's draft, who expects the
  numbers to change; wording and section numbers are ours.
licence: MIT (our text)
theme: {style: compact, capitals: yes}
language: en

terms:
  Airbase: The only place where aircraft load troops or supplies.
  Connected: Linked directly to a supply line.
  Cut off: Not connected.
  Long move: More than {{ short_move }} spaces in a day.
  Stock: The supplies that a company holds.
  Upkeep: The supplies that a company uses every day.

rulings:
  battle-day: Pay the battle-day figure in place of upkeep, not on top.
  replaces: The long-move figure comes instead of the usual {{ line_supply }}.
  drop: Connected companies gain nothing from a drop.
  one-sum: Total the whole day before touching the stock, which stops at zero.
  keeps-nothing: A company that is destroyed or surrenders keeps nothing.
  running-out: >
    Out of stock means that the day would take it below zero. A connected company just stays
    at zero.
  airspace: Transport, too, keeps to airspace that you control.
  days: We count rounds as days, and a convoy refuelling as {{ convoy_days }} days.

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
