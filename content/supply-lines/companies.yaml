types:
  company_kind: {choices: [infantry, airborne, armor], label: Company}
  battle_result:
    choices: {none: No battle, won: Won, lost: Lost}
    label: Battle
  signed_sum: {type: integer, signed: yes}
  company_fate: {choices: [holds, retreats, destroyed, surrenders], label: Fate}
  delivery:
    label: Supply
    choices:
      line: Connected
      long_move: Connected, long move
      air_drop: Cut off, air drop
      nothing: Cut off
  connection: {type: yes/no, label: Connected to a supply line, default: yes}
  days_move:
    type: 0..6
    label: Spaces moved
    common: ['{{ short_move }}', '{{ short_move + 1 }}']
    labels:
      '{{ short_move }}': Up to {{ short_move }}
      '{{ short_move + 1 }}': More than {{ short_move }}
  drop: {type: yes/no, label: Air drop}
  orders:
    fields:
      connected: {type: yes/no, labels: {yes: Connected, no: Cut off}}
      moved: 0..6
      air_drop: {type: yes/no, labels: {yes: Air drop, no: No air drop}}
      battle: battle_result
      surrounded: {type: yes/no, labels: {yes: Surrounded, no: Not surrounded}}

rules:
  company_rates:
    title: Daily rates
    ref: 1
    inputs: {kind: company_kind}
    outputs:
      quiet_day: {type: 0.., label: Upkeep, group: Uses}
      battle_day: {type: 0.., label: Battle day, group: Uses}
      line: {type: 0.., label: Connected, group: Receives}
      long_move: {type: 0.., label: Long move, group: Receives}
    formula: |
      quiet_day = upkeep[kind]
      battle_day = upkeep[kind] + battle_cost
      line = line_supply
      long_move = long_move_supply[kind]
    examples:
      - given: {kind: armor}
        expect: {quiet_day: '{{ upkeep.armor }}', battle_day: '{{ upkeep.armor + battle_cost }}'}

  day_sum:
    title: The day's sum
    ref: 6
    inputs: {kind: company_kind, supply: delivery, battle: battle_result}
    outputs:
      received: {type: 0.., label: Received}
      used: {type: 0.., label: Used}
      spoils: {type: integer, label: Won or lost, signed: yes}
      net: {type: integer, label: Day's sum, signed: yes}
    formula: |
      rates = company_rates(kind=kind)
      received = {
        'line': rates.line,
        'long_move': rates.long_move,
        'air_drop': supplies_dropped,
        'nothing': 0,
      }[supply]
      used = rates.quiet_day if battle == 'none' else rates.battle_day
      spoils = {'none': 0, 'won': victory_gain, 'lost': -defeat_loss}[battle]
      net = received - used + spoils
    examples:
      - given: {kind: infantry, supply: line, battle: none}
        expect: {net: '{{ line_supply - upkeep.infantry }}'}
      - given: {kind: airborne, supply: air_drop, battle: won}
        expect: {net: '{{ supplies_dropped - upkeep.airborne - battle_cost + victory_gain }}'}

  # A look-up has one input down and one across, so the nine columns of the card are outputs.
  day_sums:
    title: Change in stock
    ref: 6
    inputs: {supply: delivery}
    outputs:
      infantry_none: {type: signed_sum, label: No battle, group: Infantry}
      infantry_won: {type: signed_sum, label: Won, group: Infantry}
      infantry_lost: {type: signed_sum, label: Lost, group: Infantry}
      airborne_none: {type: signed_sum, label: No battle, group: Airborne}
      airborne_won: {type: signed_sum, label: Won, group: Airborne}
      airborne_lost: {type: signed_sum, label: Lost, group: Airborne}
      armor_none: {type: signed_sum, label: No battle, group: Armor}
      armor_won: {type: signed_sum, label: Won, group: Armor}
      armor_lost: {type: signed_sum, label: Lost, group: Armor}
    formula: |
      infantry_none = day_sum(kind='infantry', supply=supply, battle='none').net
      infantry_won = day_sum(kind='infantry', supply=supply, battle='won').net
      infantry_lost = day_sum(kind='infantry', supply=supply, battle='lost').net
      airborne_none = day_sum(kind='airborne', supply=supply, battle='none').net
      airborne_won = day_sum(kind='airborne', supply=supply, battle='won').net
      airborne_lost = day_sum(kind='airborne', supply=supply, battle='lost').net
      armor_none = day_sum(kind='armor', supply=supply, battle='none').net
      armor_won = day_sum(kind='armor', supply=supply, battle='won').net
      armor_lost = day_sum(kind='armor', supply=supply, battle='lost').net
    examples:
      - given: {supply: nothing}
        expect: {armor_lost: '{{ -upkeep.armor - battle_cost - defeat_loss }}'}

  days_delivery:
    title: How it is supplied
    ref: 2
    inputs: {connected: connection, moved: days_move, air_drop: drop}
    outputs: {supply: delivery}
    formula: |
      by_line = 'long_move' if moved > short_move else 'line'
      by_air = 'air_drop' if air_drop else 'nothing'
      supply = by_line if connected else by_air
    examples:
      - {given: {connected: no, moved: 6, air_drop: yes}, expect: {supply: air_drop}}

  company_day:
    title: A company's day
    ref: 2
    inputs:
      kind: company_kind
      stock: {type: 0.., label: Stock, common: 0..99}
      connected: connection
      moved: days_move
      air_drop: drop
      battle: battle_result
      surrounded: {type: yes/no, label: Surrounded}
    outputs:
      net: {type: integer, label: Day's sum, signed: yes}
      stock_after: {type: 0.., label: Stock after}
      fate: company_fate
    steps:
      - text: >
          Count what it **receives**: from the supply line if [[connected]], or else from any air
          drop. ^drop
        set: |
          supply = days_delivery(connected=connected, moved=moved, air_drop=air_drop)
          day = day_sum(kind=kind, supply=supply, battle=battle)
          net = day.net
          fate = 'holds'
        say: It receives {{ day.received }}.
      - text: Take off its [[upkeep]], or the **battle day** cost if it fought.
        say: It uses {{ day.used }}.
      - text: >
          Battle **won**: **+{{ victory_gain }}**. Battle **lost**: **−{{ defeat_loss }}**, and
          **retreat**.
        if: battle != 'none'
        then:
          - set: fate = 'retreats' if battle == 'lost' else 'holds'
        say: "{{ 'Losing' if battle == 'lost' else 'Winning' }} counts {{ day.spoils }}."
      - text: Add the day's sum to its [[stock]]. ^one-sum
        set: stock_after = max(0, stock + net)
        say: >
          {{ day.received }} received{{ ' and' if battle == 'none' else ',' }} {{ day.used }} used
          {{ '' if battle == 'none' else 'and' }} {{ '' if battle == 'none' else abs(day.spoils) }}
          {{ {'none': '', 'won': 'won in battle', 'lost': 'lost in battle'}[battle] }} make {{ net }}.
          {{ 'Stock stops at zero.' if stock + net < 0 else '' }}
          {{ 'A stock of three figures cannot run out in a day: just add the sum.' if stock_after > 99 else '' }}
      - text: >
          Beaten while **surrounded**: it is **destroyed** instead. ^keeps-nothing
        if: battle == 'lost' and surrounded
        then:
          - set: |
              fate = 'destroyed'
              stock_after = 0
        say: Beaten and surrounded, it is destroyed.
      - text: >
          [[Cut off]] and **out of stock**: it starves or **surrenders**. ^running-out
        if: fate != 'destroyed' and not connected and stock + net < 0
        then:
          - set: fate = 'surrenders'
        say: Cut off and unable to pay for the day, it surrenders.
    examples:
      - given: &quiet
          kind: infantry
          stock: 20
          connected: yes
          moved: '{{ short_move }}'
          air_drop: no
          battle: none
          surrounded: no
        expect: {net: '{{ line_supply - upkeep.infantry }}', fate: holds}
      - title: Armor wins after a long move
        given: {<<: *quiet, kind: armor, moved: 6, battle: won}
        expect:
          net: '{{ long_move_supply.armor - upkeep.armor - battle_cost + victory_gain }}'
          fate: holds
      - given: {<<: *quiet, stock: 0, battle: lost}
        expect:
          net: '{{ line_supply - upkeep.infantry - battle_cost - defeat_loss }}'
          fate: retreats
      - given: {<<: *quiet, connected: no, air_drop: yes, battle: lost, surrounded: yes}
        expect: {stock_after: 0, fate: destroyed}
      - given: {<<: *quiet, kind: airborne, stock: 0, connected: no}
        expect: {net: '{{ -upkeep.airborne }}', stock_after: 0, fate: surrenders}

  days_cut_off:
    title: Days of supply left
    ref: 3
    inputs:
      kind: company_kind
      stock: {type: 0..100, label: Stock}
    outputs:
      days: {type: 0.., label: Days it can pay for}
    steps:
      - set: days = stock // upkeep[kind]
        say: Upkeep is {{ upkeep[kind] }} a day, with no battles and no deliveries.
    examples:
      - {given: {kind: infantry, stock: '{{ 3 * upkeep.infantry }}'}, expect: {days: 3}}
      - {given: {kind: infantry, stock: '{{ 3 * upkeep.infantry - 1 }}'}, expect: {days: 2}}

  stock_needed:
    title: Holding out
    ref: 3
    inputs:
      kind: company_kind
      days: {type: 1.., label: Days, common: 1..7}
    outputs:
      stock: {type: 0.., label: Stock needed}
    formula: stock = days * upkeep[kind]
    examples:
      - {given: {kind: armor, days: 4}, expect: {stock: '{{ 4 * upkeep.armor }}'}}

  prisoners:
    title: After a surrender
    ref: 2.1
    text: >
      The **area** passes to the enemy, as do the **men**, up to as many companies as the area may
      hold.
    inputs:
      surrendered: {type: 0.., label: Companies that surrender}
      area_limit: {type: 0.., label: The area's limit of companies}
    outputs:
      taken: {type: 0.., label: Companies taken}
    formula: taken = min(surrendered, area_limit)
    examples:
      - {given: {surrendered: 3, area_limit: 2}, expect: {taken: 2}}

  campaign:
    title: Several days
    ref: 2
    inputs:
      kind: company_kind
      stock: {type: 0.., label: Stock}
      days: {type: list of orders, label: Days}
    outputs:
      stocks: {type: list of integer, label: Stock after each day}
      fate: company_fate
    steps:
      - set: |
          stocks = []
          fate = 'holds'
      - each: day in days
        do:
          - set: |
              evening = company_day(
                kind=kind, stock=stock, connected=day.connected, moved=day.moved,
                air_drop=day.air_drop, battle=day.battle, surrounded=day.surrounded)
              stock = evening.stock_after
              fate = evening.fate
              stocks = stocks + [stock]
            say: >
              Day {{ len(stocks) }}: {{ evening.net }}, leaving {{ stock }}; the company
              {{ 'is destroyed' if fate == 'destroyed' else fate }}.
          - break_if: fate in ['destroyed', 'surrenders']
    examples:
      - title: Paratroops hold out
        given:
          kind: airborne
          stock: '{{ 2 * upkeep.airborne }}'
          days:
            - {connected: no, moved: 0, air_drop: no, battle: none, surrounded: yes}
            - {connected: no, moved: 0, air_drop: no, battle: none, surrounded: yes}
            - {connected: no, moved: 0, air_drop: no, battle: none, surrounded: yes}
        expect: {stocks: ['{{ upkeep.airborne }}', 0, 0], fate: surrenders}
