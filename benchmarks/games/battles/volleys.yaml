# Each shot rolls to hit, each hit to wound, and each wound to be saved.
rules:
  volley_of_successes:
    inputs: &volley {shots: 1..100, to_hit: score, to_wound: score, to_save: score}
    outputs: &results {hits: 0.., wounds: 0.., unsaved: 0..}
    steps:
      - roll: |
          hits = successes(shots, d6, to_hit)
          wounds = successes(hits, d6, to_wound)
          saved = successes(wounds, d6, to_save)
      - set: unsaved = wounds - saved

  volley_of_pools:
    inputs: *volley
    outputs: *results
    steps:
      - roll: faces = pool(shots, d6)
      - set: hits = sum(face >= to_hit and face != 1 for face in faces)
      - roll: faces = pool(hits, d6)
      - set: wounding = [face for face in faces if face >= to_wound]
      - roll: faces = pool(len(wounding), d6)
      - set: |
          wounds = len(wounding)
          unsaved = 0
      - each: face in faces
        do:
          - if: face < to_save
            then:
              - set: unsaved = unsaved + 1

  passes:
    inputs: {faces: list of 1..6, needs: score}
    outputs: {passed: 0..}
    formula: passed = len([face for face in faces if face >= needs])

  volley_by_formula:
    inputs: *volley
    outputs: *results
    steps:
      - roll: faces = pool(shots, d6)
      - set: hits = passes(faces=faces, needs=to_hit)
      - roll: faces = pool(hits, d6)
      - set: wounds = passes(faces=faces, needs=to_wound)
      - roll: faces = pool(wounds, d6)
      - set: |
          needs = max(2, to_save)
          unsaved = sum(1 for face in faces if face < needs)

  volley_shot_by_shot:
    inputs: *volley
    outputs: *results
    steps:
      - set: |
          hits = 0
          wounds = 0
          unsaved = 0
      - repeat: shots
        do:
          - roll: |
              hit = d6
              wound = d6
              save = d6
          - set: |
              hits = hits + (hit >= to_hit)
              wounds = wounds + (hit >= to_hit and wound >= to_wound)
          - if: hit >= to_hit and wound >= to_wound and save < to_save
            then:
              - set: unsaved = unsaved + 1
