types:
  map:
    hex_tags:
      cover: {colour: "#c5dcae", pattern: rings}
      river: {colour: "#bcdcf2", pattern: waves}
      marsh: {colour: "#cfe3d6", pattern: tufts}
      jungle: {colour: "#b2d3a2", pattern: dots}
      urban: {colour: "#ddd2c8", pattern: blocks}
      sunken_road: {label: Sunken Road, colour: "#e6d6ae", pattern: hatch}
      impassable: {colour: "#bcdcf2", pattern: cross}
      primary_impact: {label: Primary Impact, draw: marker, symbol: P, colour: "#f9c469"}
      secondary_impact: {label: Secondary Impact, draw: marker, symbol: S, colour: "#fde9b8"}
      nationality: {label: Nationality marker, draw: marker, symbol: N, colour: "#e3d3ef"}
      assault_arrow: {label: Assault Arrow, draw: marker, symbol: A, colour: "#e3d3ef"}
      enemy: {label: Enemy in Good Order, draw: counter, symbol: E, colour: "#f2b1a6"}
      enemy_disrupted: {label: Disrupted enemy, draw: counter, symbol: D, colour: "#f9ded9"}
      friend: {label: Friend in Good Order, draw: counter, symbol: F, colour: "#bfd3f0"}
      vehicle: {draw: counter, symbol: V, colour: "#d9dcdf"}
    side_tags:
      wall: {colour: brown, pattern: dots}
      impassable: {label: Impassable side, colour: black}

  goal:
    label: Assembly hex or leader
    type: hex
    also: [north, east, south, west]

  way_out:
    fields:
      path: list of hex
      regroups: {type: yes/no, label: Regrouping}
      checks: {type: 0..2, label: Cohesion checks, unit: [Cohesion check, Cohesion checks]}
      mortar_attacks: {type: 0.., unit: [mortar attack, mortar attacks]}
  withdrawal_option:
    fields: {path: list of hex, regroups: yes/no, mortar_attacks: 0..}
  retreat_option:
    fields: {path: list of hex, checks: 0..2, mortar_attacks: 0..}
