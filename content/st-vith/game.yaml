format: 1
title: Battle for St. Vith
summary: >
  Recover vehicles and rebuild rifle companies between the battles of a refereed Combat Mission
  campaign.
edition: Campaign rules for losses
version: 1.0
date: 2026-12-25
credit: >
  Unofficial aid. The rules belong to the organisers of the Battle for St. Vith campaign
  (stvith.tripod.com/losses.htm); wording and section numbers are ours.
licence: MIT (our text)
theme: {style: ledger}
language: en

terms:
  Crew pool: All the crewmen that a side has left after a battle.
  HQ: A headquarters unit, of the company or of one of its platoons.
  Returned to duty: Men who come back to fill the last unit formed.
  Support weapon: A machine gun or mortar, served by its own team.
  Walking wounded: Men lost as too few to form the next unit.

rulings:
  guns: >
    A gun-damaged vehicle keeps its crew out of the pool, so always roll for it, even with the hex
    lost or the pool empty.
  ties: Vehicles of equal value go in the order of your list.
  whole-crew: >
    Too few men for its whole crew? Skip it, unrolled, and try the next.
  lost: A vehicle is lost if its recovery fails or is never tried.
  die: >
    Read a double zero as a hundred. The source counts from zero, which would not
    give its stated {{ recovery_chance(damage='abandoned') }}%.
  immobilized: The source gives only the chance; we let the low rolls succeed.
  spare: Once the company is full, any extra men are left spare.
  hq-remainder: The source shows the remainder rule for squads; we use it for HQs too.

sheets:
  quick-reference:
    title: After the battle
    columns: 2
    pages: 1
    cards:
      - after-battle
      - vehicle-recovery
      - vehicle-fate
      - spare-crewmen
      - terms
      - rebuilding
      - company-table
