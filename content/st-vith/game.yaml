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
  guns:
    text: >
      A gun-damaged vehicle keeps its crew out of the pool, so always roll for it, even with the hex
      lost or the pool empty.
    why: >
      The source says that a gun-damaged vehicle is always repaired. That could not be so if it
      needed the hex, or men from the pool.
  ties:
    text: Vehicles of equal value go in the order of your list.
    why: >
      The source orders the attempts by value and says nothing of ties. Some order is needed, and
      this one leaves the choice to you.
  whole-crew:
    text: Too few men for its whole crew? Skip it, unrolled, and try the next.
    why: >
      A success takes the vehicle's crew from the pool, which cannot be done if the men are not
      there. Attempts end only when vehicles or crewmen run out, so a vehicle with a smaller crew
      still gets its turn.
  lost:
    text: A vehicle is lost if its recovery fails or is never tried.
    why: The source gives a vehicle no other way back than this recovery.
  die:
    text: >
      Read a double zero as a hundred. The source counts from zero, which would not give its stated
      {{ recovery_chance(damage='abandoned') }}%.
    why: >
      Counted from zero, the rolls that recover an abandoned vehicle would be one too many for the
      stated chance. We trust the chance.
  immobilized:
    text: The source gives only the chance; we let the low rolls succeed.
    why: >
      Low rolls are the good ones for abandoned and gun-damaged vehicles too. The chance is the same
      whichever half succeeds.
  spare:
    text: Once the company is full, any extra men are left spare.
    why: >
      The source describes one company, and does not say where further men go. We count them and
      leave that to you.
  hq-remainder:
    text: The source shows the remainder rule for squads; we use it for HQs too.
    why: >
      The men can run out at an HQ just as at a squad, and the source gives no other rule for that.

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
