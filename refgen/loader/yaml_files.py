"""A project's YAML files, each cut to its shape."""

import re
from pathlib import Path

from refgen.loader import scalars
from refgen.loader.project import site_files
from refgen.loader.translations import read_language
from refgen.model.game import SiteSettings
from refgen.problems import Fault, Problems, whole_file
from refgen.source import layout
from refgen.source.files import read_text, refuse_link
from refgen.source.nodes import Mapping, Text
from refgen.source.shapes import NodeShape, conform
from refgen.source.yaml_file import parse_yaml

FORMAT = "1"
# The text and the nodes of files that were read without a problem, to spare parsing them again.
KnownFiles = dict[Path, tuple[str, Mapping | None]]


def read_file(
    path: Path, shape: NodeShape, problems: Problems, known: KnownFiles | None = None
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
            refuse_link(file, content)
            if node := read_file(file, layout.SITE, problems):
                return _settings(node, content, problems)
    return _settings(Mapping(whole_file(content)), content, problems)


def _settings(node: Mapping, content: Path, problems: Problems) -> SiteSettings:
    url, tag = scalars.words(node, "url"), scalars.language(node, SiteSettings.language)
    if url and not re.fullmatch(r"""https?://[^\s"'<>?#]+""", url):
        message = "The url is the site's whole address, such as https://example.org/aids."
        raise Fault(node["url"].place, "value", message)
    words = read_language(content, tag, problems)
    title = scalars.words(node, "title", words.say("Rule references"))
    return SiteSettings(
        title, url and url.rstrip("/") + "/", tag, words, scalars.flag(node, "search")
    )
