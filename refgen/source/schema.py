"""The format's layout as JSON Schema, for editors."""

from typing import Any

from refgen.source import layout
from refgen.source.shapes import NodeShape

Schema = dict[str, Any]

# refgen reads every scalar as text, but an editor lets YAML guess.
_SCALARS = ["string", "number", "boolean"]


def json_schema() -> Schema:
    """One schema for every YAML file under content/: game.yaml, its siblings and site.yaml."""
    shapes: dict[NodeShape, tuple[str, Schema]] = {}
    site, game, part = layout.SITE.keys, layout.GAME.keys, layout.GAME_PART.keys
    whole = _described(NodeShape("a file", keys=site | game), shapes)
    in_game_yaml = {"required": list(layout.GAME.required)}
    in_site_yaml = {"propertyNames": {"enum": list(site)}}
    belongs: Schema = {key: in_game_yaml for key in game if key not in part}
    belongs |= {
        key: {"anyOf": [in_game_yaml, in_site_yaml]} if key in game else in_site_yaml
        for key in site
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "refgen rules, format 1",
        **whole,
        "dependencies": belongs,
        "definitions": dict(shapes.values()),
    }


def _reference(shape: NodeShape, shapes: dict[NodeShape, tuple[str, Schema]]) -> Schema:
    """Shapes hold each other, so each is defined once and referred to by name."""
    if shape not in shapes:
        name = f"{shape.name.split()[-1]}-{len(shapes) + 1}"
        shapes[shape] = (name, {})
        shapes[shape][1].update(_described(shape, shapes))
    return {"$ref": f"#/definitions/{shapes[shape][0]}"}


def _described(shape: NodeShape, shapes: dict[NodeShape, tuple[str, Schema]]) -> Schema:
    if shape.words:
        return _one_of_words(shape.words)
    # A key with nothing after it is empty text, or an empty list or mapping.
    types = [*_SCALARS] if shape.text else []
    types += [] if shape.required else ["null"]
    schema: Schema = {}
    if shape.items:
        types.append("array")
        schema["items"] = _reference(shape.items, shapes)
    if shape.entries:
        types.append("object")
        schema["additionalProperties"] = _reference(shape.entries, shapes)
    if shape.keys:
        types.append("object")
        schema["properties"] = {
            key: {"description": help, "allOf": [_reference(inner, shapes)]}
            for key, (inner, help) in shape.keys.items()
        }
        schema["additionalProperties"] = False
    if shape.required_unless:
        either = (shape.required, [shape.required_unless])
        schema["anyOf"] = [{"required": list(keys)} for keys in either]
    elif shape.required:
        schema["required"] = list(shape.required)
    if shape.one_of:
        schema["oneOf"] = [{"required": [key]} for key in shape.one_of]
    return {"type": types, **schema}


def _one_of_words(words: tuple[str, ...]) -> Schema:
    """The list lets an editor offer the words; the pattern allows them in any letter case."""
    guessed = [{"yes": True, "no": False, "1": 1, "2": 2, "3": 3}.get(word, word) for word in words]
    any_case = ("".join(f"[{letter}{letter.upper()}]" for letter in word) for word in words)
    return {
        "anyOf": [
            {"enum": list(dict.fromkeys([*words, *guessed]))},
            {"type": "string", "pattern": f"^({'|'.join(any_case)})$"},
        ]
    }
