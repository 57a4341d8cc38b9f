"""What "How this was checked" calls each thing that the checks and the verifier count."""

from refgen.language.catalogue import messages

COUNTED = {
    "calculator answer": messages("{count} calculator answer", "{count} calculator answers"),
    "card": messages("{count} card", "{count} cards"),
    "card answer": messages("{count} card answer", "{count} card answers"),
    "clause": messages("{count} clause", "{count} clauses"),
    "definition": messages("{count} definition", "{count} definitions"),
    "diagram": messages("{count} diagram", "{count} diagrams"),
    "example": messages("{count} example", "{count} examples"),
    "index line": messages("{count} line of the index", "{count} lines of the index"),
    "legend entry": messages("{count} legend entry", "{count} legend entries"),
    "legible character": messages("{count} legible character", "{count} legible characters"),
    "line of text": messages("{count} line of text", "{count} lines of text"),
    "link": messages("{count} link", "{count} links"),
    "modifier": messages("{count} modifier", "{count} modifiers"),
    "note": messages("{count} note", "{count} notes"),
    "page": messages("{count} page", "{count} pages"),
    "prose value": messages("{count} prose value", "{count} prose values"),
    "question to the engine": messages(
        "{count} question to the engine", "{count} questions to the engine"
    ),
    "sampled rule": messages("{count} rule only sampled", "{count} rules only sampled"),
    "section reference": messages("{count} section reference", "{count} section references"),
    "step": messages("{count} step", "{count} steps"),
    "table": messages("{count} table", "{count} tables"),
    "table case": messages("{count} table case", "{count} table cases"),
    "table cell": messages("{count} table cell", "{count} table cells"),
    "trial run": messages("{count} case of a rule", "{count} cases of rules"),
    "value in prose": messages("{count} value in prose", "{count} values in prose"),
    "worked example": messages("{count} worked example", "{count} worked examples"),
}
