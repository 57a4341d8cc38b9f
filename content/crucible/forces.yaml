values:
  arvs_per_detachment: 1
  extra_arvs: 1
  cevs_per_detachment: 1
  grades_gained: 1

types:
  crew_grade: [untrained, trained, veteran, elite]
  target: {type: 2..6, label: Roll needed, suffix: +}

rules:
  specialists_allowed:
    title: Specialists allowed
    ref: 1
    inputs:
      detachments: {type: 1..6, label: Detachments}
      list_has_arv: {type: yes/no, label: Your list already offers an ARV}
    outputs:
      arvs: {type: 0.., label: ARVs}
      cevs: {type: 0.., label: CEVs}
    steps:
      - set: |
          arvs = detachments * arvs_per_detachment + (extra_arvs if list_has_arv else 0)
          cevs = detachments * cevs_per_detachment
        say: >
          Each detachment allows {{ arvs_per_detachment }} ARV and {{ cevs_per_detachment }} CEV;
          a list that offers an ARV adds {{ extra_arvs }}.
    examples:
      - {given: {detachments: 3, list_has_arv: no}, expect: {arvs: 3, cevs: 3}}
      - {given: {detachments: 1, list_has_arv: yes}, expect: {arvs: 2, cevs: 1}}

  engineer_grade:
    title: Engineers' grade
    ref: 4
    inputs:
      force: {type: crew_grade, label: The force is}
    outputs:
      grade: {type: crew_grade, label: Its CEVs are}
    formula: grade = shift(crew_grade, force, grades_gained)
    examples:
      - {given: {force: untrained}, expect: {grade: trained}}
      - {given: {force: elite}, expect: {grade: elite}}
