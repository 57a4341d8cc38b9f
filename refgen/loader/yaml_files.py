"""A project's YAML files, each cut to its shape."""

from __future__ import annotations

import re
from pathlib import Path

from refgen.loader import scalars
from refgen.loader.project import site_files
from refgen.model.game import SiteSettings
from refgen.problems import Fault, Problems, whole_file
from refgen.source import layout
from refgen.source.files import read_text
from refgen.source.nodes import Mapping, Text
from refgen.source.shapes import Shape, conform
from refgen.source.yaml_file import parse_yaml

FORMAT = "1"
# The text and the nodes of files that were read without a problem, to spare parsing them again.
KnownFiles = dict[Path, tuple[str, Mapping | None]]


def read_file(
    path: Path, shape: Shape, problems: Problems, known: KnownFiles | None = None
) -> Mapping | None:
    """A YAML file, cut to its shape; None when it cannot be read at all."""
    known, own, found = {} if known is None else known, Problems(), None
    with own:
        source = read_text(path)
        if path in known and known[path][0] == source:
            return known[path][1]
        node = parse_yaml(source, own)
        if isinstance(node, Mapping) and shape is layout.GAME:
            _check_format(node)
        found = conform(Mapping(source.place) if node is None else node, shape, own, "This file")
        if not list(own):
            known[path] = source, found
    problems.extend(own)
    return found


def _check_format(node: Mapping) -> None:
    format = node.get("format", FORMAT)
    if isinstance(format, Text) and format != FORMAT:
        message = (
            f"This refgen reads format {FORMAT}, not '{format}'. Upgrade refgen if it is newer."
        )
        raise Fault(format.place, "format", message)


def site_settings(content: Path, problems: Problems) -> SiteSettings:
    for file in site_files(content):
        with problems:
            if not file.resolve().is_relative_to(content.resolve()):
                raise Fault(
                    whole_file(file), "file", "This is a link that leads out of the folder."
                )
            if node := read_file(file, layout.SITE, problems):
                url = scalars.words(node, "url")
                if url and not re.fullmatch(r"""https?://[^\s"'<>?#]+""", url):
                    message = (
                        "The url is the site's whole address, such as https://example.org/aids."
                    )
                    raise Fault(node["url"].place, "value", message)
                return SiteSettings(
                    scalars.words(node, "title", SiteSettings.title),
                    url and url.rstrip("/") + "/",
                    scalars.language(node, SiteSettings.language),
                )
    return SiteSettings()
