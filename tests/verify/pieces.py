"""A game with a card for each of the pieces that prose and bands can have."""

from tests.verify.shapes import FILES as ICONS

# As draw.io exports a box with a label.
DRAWN = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd">
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="121px"
  height="61px" viewBox="-0.5 -0.5 121 61" content="&lt;mxfile&gt;\\&lt;/mxfile&gt;"><defs/><g>
<rect width="120" height="60" fill="#dae8fc" stroke="#6c8ebf"
  style="fill: light-dark(rgb(218, 232, 252), var(--dark, rgb(29, 41, 59)));"/>
<g transform="translate(-0.5 -0.5)"><switch>
<foreignObject width="100%" height="100%"
  requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility">
<div xmlns="http://www.w3.org/1999/xhtml" onclick="x()"><b>Supply</b> dump</div></foreignObject>
<text x="60" y="34" font-size="12px" text-anchor="middle">Supply dump</text></switch></g></g>
<switch><g requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"/>
<a xlink:href="https://example.org/faq"><text x="50%" y="100%">Cannot display</text></a></switch>
</svg>"""
FILES = ICONS | {"dump.svg": DRAWN}
RULES = """
cards:
  train:
    title: Train
    ref: 3.2
    subtitle: With *any* special
    class: rebel costly
    body:
      - strip: [Any 3 spaces, "2 :coin: each", "Turns 4-9"]
      - |
        ![A dump](dump.svg){width=22.5mm .right}
        Place 4 cubes [OR]{.pill} build 1 base, [only at night]{.red}, on a roll of 11-20.
        Then pay for each of the spaces that you chose, [AND]{.pill .green} mark it.

        ::: warning Never twice
        Not in the same 2 spaces.
        :::

        ::: note
        - Pay 1 first.
        - Move 2 later.
        :::
  turn:
    title: Sequence
    body:
      - |
        A. Weather for 1 day
        B. Supply
           a) Trace 5 hexes
           b) Remove 1 step
        C. Move

        | | |
        |-|-|
        | Dawn | 6 |
        | Dusk | 18 |
      - |
        Tanks ![A tank](icons/tank.svg){width=15% .left} move 4.
"""
