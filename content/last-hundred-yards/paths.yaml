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
          text: Voluntary, **{{ withdrawal_least }}–{{ most_hexes }}** hexes. Foot **only**, so no vehicles, *Towed Guns* or [[FP|FPs]].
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
          text: "**Cannot** enter an enemy-held hex or a *Primary Impact Hex*; a *Secondary Impact Hex* is allowed."
          label: Enemy-held or Primary Impact Hex
          ref: 11.4.7
          when: not retreating
          never: held or has(board, to, 'primary_impact')
        - group: withdrawal
          text: "Removes *Regrouping*, **unless** :russian:&nbsp;Russian and *Out of Command*."
          ref: 10.3.1

        - group: retreat
          text: Forced by an assault; **no** enemy *Reaction*. Foot goes **{{ retreat_least }}–{{ most_hexes }}** hexes.
          label: Too far
          ref: 14.3.3
          when: retreating
          shortest: retreat_least
          longest: most_hexes
          clauses:
            - text: "**{{ sheltered_least }}** is enough **if** it is cover, holds a vehicle or is over a wall."
              ref: 14.3.3.1
              when: retreating and step == sheltered_least
              end: has(board, to, 'cover', 'vehicle') or side_has(board, here, to, 'wall')
            - text: "**Cannot** stop in an [[impact hex]]."
              ref: 14.3.3.4
              when: retreating
              never_end: shelled
        - group: retreat
          text: Unloaded *Towed Guns*, [[FP|FPs]] and *Shocked* vehicles are **eliminated**. ^rulebook
          ref: 14.3.3
        - group: retreat
          text: Other vehicles spend **{{ vehicle_points }}** movement points in any direction, ignoring enemy-held hexes, and get a green *Motion* marker. ^rulebook
          ref: 14.3.3.3
          clauses:
            - text: "[[FV|FVs]] and *Carriers* forced into forest, or a tree-lined road or railroad hex, are **eliminated unless** following the road or railroad."

        - group: both
          text: "Take the shortest route to the [[FBE]], or **if** airborne the *Assembly* hex (§16.1.8). Withdrawing :russian:&nbsp;Russians **may** head for their leader."
          ref: 10.3.1.1
          fact: nearer = heading(here, to, toward) == 'toward'
          clauses:
            - text: A unit that reaches such a hex **may** stop there. ^goal_hex
              end: to == toward
        - group: both
          text: At most **{{ most_hexes_hindered }}** hexes at night,
          label: Too far at night
          ref: 10.3.1
          when: night
          longest: most_hexes_hindered
          clauses:
            - text: or **if** any is *River*, *Marsh*, *Jungle*, *Urban Building* or *Sunken Road*. ^stop
              label: Too far with slow terrain
              when: step > most_hexes_hindered
              never: any(has(board, h, 'river', 'marsh', 'jungle', 'urban', 'sunken_road') for h in path + [to])
        - group: both
          text: "**Never** cross prohibited terrain; a river **only** at a bridge or ford. With no other way, a retreating unit is **eliminated**."
          label: Impassable
          ref: 14.3.3
          never: has(board, to, 'impassable') or side_has(board, here, to, 'impassable')
        - group: both
          text: Leaving an [[impact hex]] draws its [[MDRM]] attack, with **no** [[TEM]],
          ref: 11.4.7
          cost: mortar_attacks
          when: has(board, here, 'primary_impact', 'secondary_impact') and not exempt
          clauses:
            - text: "**except** the assault hex that a retreat starts from. ^rulebook"
              fact: exempt = retreating and here == start
        - group: both
          text: At each hex take the **first** that is open, even into mines or wire. ^open
          ref: 14.3.3.2
          clauses:
            - text: "Toward the goal, **not** next to an enemy. ^next"
              label: Toward the goal, clear of the enemy
              priority: onward and not last_resort and not threats
            - text: "Toward the goal, next to an enemy. ^next"
              label: Next to an enemy
              priority: onward and not last_resort and threats
            - text: "Along impassable terrain or the map edge, each hex farther from the start; or off the map. ^along"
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
            - text: "Retreat **only**: [[Breakout]] through an enemy-held hex. ^last_resort"
              label: Breakout
              when: retreating and not may_stop
              priority: onward and held
        - group: both
          text: "**If** hex sides are not parallel to the [[FBE]], a lateral hex ranks as toward, but **never twice** running. ^lateral"
          ref: 14.3.3.2
          fact: >
            sidestep = to_edge and heading(here, to, toward) == 'level'
            and not (path and heading(previous, here, toward) == 'level')
        - group: both
          text: Next to an enemy ^next means beside **any** enemy combat unit, **unless**
          ref: 14.3.3.2
          fact: threats = [h for h in enemies if h not in busy and not screened]
          clauses:
            - text: its hex is a *Primary Impact Hex* or has a [[Nationality marker]], ^start
              fact: >
                busy = [h for h in enemies
                        if has(board, h, 'primary_impact', 'nationality') or (retreating and h == start)]
            - text: or the hex entered holds a [[Good Order]] friendly combat unit.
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
                - text: "**unless** the enemy has an *Assault Arrow* or the hex entered is *Urban*."
                  fact: excused = [h for h in good_order if has(board, h, 'assault_arrow') or has(board, to, 'urban')]
        - group: aftermath
          text: "**Every** unit in a [[Breakout]] takes a *Cohesion* check. ^checks"
          ref: 14.3.3.6
          cost: checks
          once: yes
          when: held
          clauses:
            - text: It **cannot** stop in the enemy's hex.
              never_end: held
        - group: aftermath
          text: "A check passes on an **unmodified** d10 **at or under** *Cohesion*. Failure *Disrupts*; a *Disrupted*, :russian:&nbsp;Russian or :japanese:&nbsp;Japanese unit takes a **casualty** instead."
          ref: 13.3.1

  on_an_edge:
    title: Touches impassable terrain or the border
    inputs: {board: map, place: hex}
    outputs: {touches: yes/no}
    formula: |
      touches = len(borders(board, place)) > 0 or any(
        has(board, h, 'impassable') or side_has(board, place, h, 'impassable')
        for h in neighbours(board, place))
