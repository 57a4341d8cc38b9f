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
  battle-day:
    text: Pay the battle-day figure in place of upkeep, not on top.
    why: >
      Each battle-day figure is that company's upkeep plus the cost of the battle. Paying upkeep as
      well would count it twice.
  replaces:
    text: The long-move figure comes instead of the usual {{ line_supply }}.
    why: >
      The draft says that a company receives less after a long move. Added to the usual delivery,
      the figure would give it more.
  drop:
    text: Connected companies gain nothing from a drop.
    why: The draft gives the mission as a drop to a cut-off area, and names no other use for it.
  one-sum:
    text: Total the whole day before touching the stock, which stops at zero.
    why: >
      The draft does not say whether supplies arrive before they are spent. With one sum, the order
      makes no difference.
  keeps-nothing:
    text: A company that is destroyed or surrenders keeps nothing.
    why: >
      The draft gives the enemy the area and the men, and says nothing of the supplies. The company
      is gone, so we let its stock go with it.
  running-out:
    text: >
      Out of stock means that the day would take it below zero. A connected company just stays at
      zero.
    why: >
      A company that ends on exactly zero has still paid for its day. Only a cut-off company is said
      to surrender, and the draft has no penalty for a connected one.
  airspace:
    text: Transport, too, keeps to airspace that you control.
    why: >
      The draft has aircraft fly through controlled airspace. It gives transport a longer range, but
      no exception to that.
  days:
    text: We count rounds as days, and a convoy refuelling as {{ convoy_days }} days.
    why: >
      The draft counts some waits in rounds and others in days, and supplies are settled daily. A
      refuelled aircraft waits one day and gets its fuel the next.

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
