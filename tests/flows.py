"""A small game with a flowchart, and one whose steps are drawn as a chart."""

RAID = """
rules:
  raid:
    title: The raider's turn
    inputs: {raiders: 1..6, escorts: 0..6, fuel: 0..4}
    flow:
      near: {ask: "Is a convoy near?", yes: strong, no: tanks}
      strong: {ask: "More raiders than escorts?", if: raiders > escorts, yes: attack, no: dare}
      dare: {text: Roll a die., roll: nerve = d6, on: nerve, go: {1-4: shadow, 5-6: attack}}
      tanks: {ask: "Fuel left?", on: fuel, go: {0: home, 1+: search}}
      shadow: {text: Follow the convoy., then: search}
      attack: {text: Attack the slowest ship., ref: 4.2}
      search: {text: Move east.}
      home: {text: Return to port.}
"""
# The same, but a raider that has followed the convoy starts again.
CIRCLING = RAID.replace("then: search", "then: near")

VOLLEY = """
rules:
  volley:
    inputs: {guns: 0..2, night: yes/no}
    outputs: {hits: 0..}
    steps:
      - set: hits = 0
      - {text: "No guns?", stop_if: guns == 0}
      - text: Is it night?
        if: night
        then: [text: Light a flare.]
      - text: Take each gun.
        repeat: guns
        do:
          - {text: Roll a die., roll: shot = d6}
          - {text: "Has it jammed?", break_if: shot == 1}
          - {text: Mark a hit., set: hits = hits + 1}
      - text: Count the hits.
cards:
  volley: {body: [flowchart: {rule: volley}]}
"""


def edited(text, old, new):
    assert old in text
    return text.replace(old, new, 1)
