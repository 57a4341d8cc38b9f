# The bullets of the withdrawal/retreat card. Each one with a condition is applied as it stands.
rules:
  paths:
    title: Withdrawal and retreat
    inputs:
      move: move_kind
      board: map
      start: {type: hex, label: The unit}
      toward: goal
      night: tick
      disrupted: tick
    outputs: {options: list of way_out}
    notes:
      next: This sets the priority, and may cost Regrouping or a check.
    move:
      from: start
      toward: toward
      goal_label: Friendly Board Edge
      let: |
        retreating = move == 'retreat'
        to_edge = toward in ['north', 'east', 'south', 'west']
        far_edge = ('south' if toward == 'north' else 'north' if toward == 'south'
                    else 'west' if toward == 'east' else 'east')
        held = has(board, to, 'enemy', 'enemy_disrupted')
        shelled = has(board, to, 'primary_impact', 'secondary_impact')
        last_resort = retreating and (held or shelled)
        onward = nearer or sidestep
        enemies = [h for h in neighbours(board, to) if has(board, h, 'enemy', 'enemy_disrupted')]
        good_order = [h for h in threats if has(board, h, 'enemy')]
      clauses:
        - group: withdrawal
          text: >
            Voluntary, **{{ withdrawal_least }}–{{ most_hexes }}** hexes. Foot **only**: no vehicles, *Towed Guns* or *Fortified Positions* ([[FP|FPs]]). ^stop
          label: Too far
          ref: 10.3.1
          when: not retreating
          shortest: withdrawal_least
          longest: most_hexes
        - group: withdrawal
          text: "**Cannot** leave a hex with a [[Nationality marker]]. ^rulebook"
          label: No withdrawal from an assault
          ref: 10.5.3.1
          when: not retreating
          never: has(board, start, 'nationality')
        - group: withdrawal
          text: "**Cannot** enter a *Primary Impact Hex* (*Secondary* is fine), or a hex that the enemy holds."
          label: Enemy-held or Primary Impact Hex
          ref: 11.4.7
          when: not retreating
          never: held or has(board, to, 'primary_impact')
        - group: withdrawal
          text: "Removes *Regrouping*, **unless** :russian:&nbsp;Russian and *Out of Command*."
          ref: 10.3.1

        - group: retreat
          text: Forced by an assault; **no** enemy *Reaction*. Foot goes **{{ retreat_least }}–{{ most_hexes }}** hexes. ^stop
          label: Too far
          ref: 14.3.3
          when: retreating
          shortest: retreat_least
          longest: most_hexes
          clauses:
            - text: "**{{ sheltered_least }}** hex will do **if** it is cover, holds a vehicle or is over a wall."
              ref: 14.3.3.1
              when: retreating and step == sheltered_least
              end: has(board, to, 'cover', 'vehicle') or side_has(board, here, to, 'wall')
            - text: "**Cannot** stop in an [[impact hex]]."
              ref: 14.3.3.4
              when: retreating
              never_end: shelled
        - group: retreat
          text: Unloaded *Towed Guns*, [[FP|FPs]] and *Shocked* vehicles are **eliminated**.
          ref: 14.3.3
        - group: retreat
          text: Other vehicles spend **{{ vehicle_points }}** movement points in any direction, ignoring enemy-held hexes, and get a green *Motion* marker.
          ref: 14.3.3.3
          clauses:
            - text: "A *Fighting Vehicle* or *Carrier* is **eliminated if** it must enter forest, or a road or railroad hex lined with trees, **unless** it follows the road or railroad."

        - group: both
          text: "Take the shortest route to the goal: the *Friendly Board Edge* ([[FBE]]), or **if** airborne the *Assembly* hex (§16.1.8). In a withdrawal, :russian:&nbsp;Russians **may** make for their leader instead."
          ref: 10.3.1.1
          fact: nearer = heading(here, to, toward) == 'toward'
          clauses:
            - text: A unit **may** stop on its goal hex. ^goal_hex
              end: to == toward
        - group: both
          text: At most **{{ most_hexes_hindered }}** hexes at night,
          label: Too far at night
          ref: 10.3.1
          when: night
          longest: most_hexes_hindered
          clauses:
            - text: or **if** entering *Jungle*, *Marsh*, *River*, *Sunken Road* or *Urban Building*. ^stop
              label: Too far with slow terrain
              when: step > most_hexes_hindered
              never: any(has(board, h, 'river', 'marsh', 'jungle', 'urban', 'sunken_road') for h in path + [to])
        - group: both
          text: "**Never** cross a prohibited hex or side; an impassable river needs a bridge or ford. With no other way, a retreating unit is **eliminated**. ^no_way"
          label: Impassable
          ref: 14.3.3
          never: has(board, to, 'impassable') or side_has(board, here, to, 'impassable')
        - group: both
          text: Leaving an [[impact hex]] draws a mortar attack, with the hex's [[MDRM]] marker and **no** terrain modifier ([[TEM]]),
          ref: 11.4.7
          cost: mortar_attacks
          when: has(board, here, 'primary_impact', 'secondary_impact') and not exempt
          clauses:
            - text: "**except** when retreating out of the assault hex."
              fact: exempt = retreating and here == start
        - group: both
          text: At each hex take the **first** open priority, even into mines or wire. ^open
          ref: 14.3.3.2
          clauses:
            - text: "Toward the goal, into a hex **not** next to an enemy. ^next"
              label: Toward the goal, clear of the enemy
              priority: onward and not last_resort and not threats
            - text: "Toward the goal, even if next to an enemy. ^next"
              label: Next to an enemy
              priority: onward and not last_resort and threats
            - text: "Along the map edge or impassable terrain, always getting farther from the start; ^along or off the map. ^exit"
              label: Along an edge
              priority: >
                not last_resort and distance(start, to) > distance(start, here)
                and on_an_edge(board=board, place=here) and on_an_edge(board=board, place=to)
              off: to_edge and far_edge not in borders(board, here)
            - text: "Retreat **only**: through an [[impact hex]]. ^last_resort"
              label: Impact hex
              ref: 14.3.3.4
              when: retreating and not may_stop
              priority: onward and shelled and not held
            - text: "Retreat **only**: a [[Breakout]], through the enemy's own hex. ^last_resort"
              label: Breakout
              when: retreating and not may_stop
              priority: onward and held
        - group: both
          text: "A lateral step counts as toward **if** the [[FBE]] is not parallel to any hex side, but **never twice** in a row. ^lateral"
          ref: 14.3.3.2
          fact: >
            sidestep = to_edge and heading(here, to, toward) == 'level'
            and not (path and heading(previous, here, toward) == 'level')
        - group: both
          text: "Next to ^next means beside **any** enemy combat unit, **unless**"
          ref: 14.3.3.2
          fact: threats = [h for h in enemies if h not in busy and not screened]
          clauses:
            - text: that enemy is under a [[Nationality marker]] or in a *Primary Impact Hex*, ^start
              fact: >
                busy = [h for h in enemies
                        if has(board, h, 'primary_impact', 'nationality') or (retreating and h == start)]
            - text: or a friendly combat unit in [[Good Order]] is in the hex entered.
              fact: screened = has(board, to, 'friend')

        - group: aftermath
          text: "**If** not *Disrupted*, a unit that passed next to ^next a [[Good Order]] enemy:"
          fact: exposed = not disrupted and len(good_order) > 0
          clauses:
            - text: in a withdrawal ends up ***Regrouping***;
              ref: 10.3.1.2
              cost: regroups
              when: not retreating and exposed
            - text: "in a retreat takes a ***Cohesion* check** (:russian:&nbsp;:japanese:&nbsp;best unit **only**),"
              ref: 14.3.3.5
              cost: checks
              once: yes
              when: retreating and exposed and any(h not in excused for h in good_order)
              clauses:
                - text: "**unless** the hex entered was *Urban*, or the enemy's had an *Assault Arrow*."
                  fact: excused = [h for h in good_order if has(board, h, 'assault_arrow') or has(board, to, 'urban')]
        - group: aftermath
          text: "After a [[Breakout]], **every** unit takes a *Cohesion* check. ^checks"
          ref: 14.3.3.6
          cost: checks
          once: yes
          when: held
          clauses:
            - text: A *Breakout* **cannot** end in the enemy's hex.
              never_end: held
        - group: aftermath
          text: "To pass, roll *Cohesion* **or less** on a d10, **unmodified**. Failing *Disrupts* the unit, or costs a **casualty if** it is :russian:&nbsp;Russian, :japanese:&nbsp;Japanese or already *Disrupted*."
          ref: 13.3.1

  on_an_edge:
    title: Touches impassable terrain or the border
    inputs: {board: map, place: hex}
    outputs: {touches: yes/no}
    formula: |
      touches = len(borders(board, place)) > 0 or any(
        has(board, h, 'impassable') or side_has(board, place, h, 'impassable')
        for h in neighbours(board, place))
