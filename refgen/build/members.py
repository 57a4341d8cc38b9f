"""The key of each game of a folder, so that an edit to one variant or language builds only it."""

from refgen.build.keys import file_key, files_key
from refgen.loader.family import Family, Member
from refgen.loader.kin import pages_of
from refgen.output.hashes import digest
from refgen.source.files import YAML_SUFFIXES
from refgen.source.nodes import texts_in
from refgen.tables.files import SEPARATED, WORKBOOKS


def member_keys(family: Family, whole: str) -> dict[str, str]:
    """`whole` is the key of all the folder's files. One with faults or a single game has that."""
    members, layer, files = family.members, family.layer, family.folder.files
    if layer is None or not members[1:] or list(family.problems):
        return {member.id: whole for member in members}
    translations = {*family.languages.values()}
    tables = family.folder.ending(*SEPARATED, *WORKBOOKS)
    apart = {*tables, *family.folder.ending(*YAML_SUFFIXES)}
    others = {n: file for n, file in files.items() if n not in apart and file not in translations}
    # What each game's links say of the rest.
    titles = [(name, str(variant.title)) for name, variant in family.variants.items()]
    pages = [pages_of(member) for member in members if not member.language]
    shared = digest(files_key(others), titles, pages, [*family.languages])

    def key(member: Member) -> str:
        # A variant is marked against its base, so what it replaces still counts.
        nodes = [layer.head, *layer.written.values(), *(variant.node for variant in member.line)]
        typed = "\n".join(texts_in(nodes)).casefold()
        named = {
            name: files[name] for name in tables if name.rpartition("/")[2].casefold() in typed
        }
        words = member.language and file_key(family.languages[member.language])
        return digest(shared, nodes, files_key(named), words)

    return {member.id: key(member) for member in members}
