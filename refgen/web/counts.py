"""What "How this was checked" calls each thing that the checks and the verifier count."""

from refgen.language.catalogue import messages

COUNTED = {
    "calculator answer": messages("{count} calculator answer", "{count} calculator answers"),
    "card": messages("{count} card", "{count} cards"),
    "card answer": messages("{count} answer on a card", "{count} answers on cards"),
    "clause": messages("{count} rule for moving", "{count} rules for moving"),
    "definition": messages("{count} definition", "{count} definitions"),
    "diagram": messages("{count} diagram", "{count} diagrams"),
    "example": messages("{count} example", "{count} examples"),
    "flowchart": messages("{count} flowchart", "{count} flowcharts"),
    "flowchart arrow": messages("{count} arrow of a flowchart", "{count} arrows of flowcharts"),
    "index line": messages("{count} line of the index", "{count} lines of the index"),
    "legend entry": messages(
        "{count} result explained under its table", "{count} results explained under their tables"
    ),
    "legible character": messages(
        "{count} letter or figure that shows clearly",
        "{count} letters and figures that show clearly",
    ),
    "line of text": messages("{count} line of text", "{count} lines of text"),
    "link": messages("{count} link", "{count} links"),
    "modifier": messages("{count} modifier", "{count} modifiers"),
    "note": messages("{count} note", "{count} notes"),
    "page": messages("{count} page", "{count} pages"),
    "prose value": messages("{count} figure in a sentence", "{count} figures in sentences"),
    "question to the engine": messages(
        "{count} answer worked out again", "{count} answers worked out again"
    ),
    "sampled rule": messages("{count} rule only sampled", "{count} rules only sampled"),
    "section reference": messages(
        "{count} rulebook section number", "{count} rulebook section numbers"
    ),
    "step": messages("{count} step", "{count} steps"),
    "table": messages("{count} table", "{count} tables"),
    "table case": messages("{count} look-up in a table", "{count} look-ups in tables"),
    "table cell": messages("{count} table cell", "{count} table cells"),
    "trial run": messages("{count} case of a rule", "{count} cases of rules"),
    "value in prose": messages("{count} figure in a sentence", "{count} figures in sentences"),
    "worked example": messages("{count} worked example", "{count} worked examples"),
}
