"""`refgen translate`"""

from typing import Annotated

import typer

from refgen.cli.common import CONTENT, Content, chosen_games, fail, finish


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help="See 'refgen list'.")],
    language: Annotated[
        str, typer.Argument(metavar="LANGUAGE", help="A tag, such as de or pt-BR.")
    ],
    content: Content = CONTENT,
    fixed_words: Annotated[
        bool, typer.Option("--fixed-words", help="Also list refgen's own words, to correct them.")
    ] = False,
) -> None:
    """Write a game's texts to translations/LANGUAGE.po, or bring that file up to date.

    Finished work is kept, and an entry whose source has changed is marked fuzzy. One file serves
    the game and all its variants. Open it in Poedit, Weblate or a text editor.

    \b
    Examples:
      refgen translate river-crossing fr
      refgen translate river-crossing de --fixed-words
    """
    from refgen import limits
    from refgen.importing.translating import write_translation
    from refgen.loader.family import Family
    from refgen.loader.progress import all_texts, progress_of
    from refgen.loader.translations import TAG, file_for

    if not TAG.fullmatch(tag := language.replace("_", "-")):
        fail(f"'{language}' is not a language tag such as de, fr or pt-BR.", 2)
    family = chosen_games(content, [game])[0].family
    family.raise_errors()
    folder, is_own = family.folder.path, tag.lower() == family.language.lower()
    known = {own.lower(): file for own, file in family.languages.items()}
    path = file_for(folder, tag) if is_own else known.get(tag.lower())
    if path is None and not is_own:
        if len(known) == limits.LANGUAGES:
            fail(f"A game has at most {limits.LANGUAGES} translations.")
        if tag.lower() in map(str.lower, family.variants):
            fail(f"'{family.id}.{tag}' is a variant already. Give the variant another name.")
    path = path or folder / "translations" / f"{tag}.po"
    changed = write_translation(family, path, tag, fixed_words)
    print(f"Wrote {path}." if changed else f"{path} is up to date.")
    member = Family(folder).member("", tag)
    if member.language:
        print(progress_of(member, all_texts(member.family)))
        finish(member.family.translation(member.language).problems)
