"""What a game's pages say of the other variants and languages, without loading any of them."""

from dataclasses import replace

from refgen.language.catalogue import Language
from refgen.language.locales import own_name
from refgen.loader.cards import default_card_id
from refgen.loader.family import Member
from refgen.loader.wording import Translator
from refgen.model.family import Kin, Relative
from refgen.output import paths
from refgen.problems import Problems


def title_of(member: Member, words: Translator, language: Language) -> str:
    """What a variant is called, or the game itself among its variants."""
    if member.variant:
        return str(words.plain(member.line[-1].title))
    edition = words.plain(member.layer(Problems()).head.get("edition"))
    # Translators: What a game that names no edition is called among its variants.
    return str(edition or language.say("Standard rules"))


def pages_of(member: Member) -> tuple[str, ...]:
    """The pages that not every variant need have."""
    written = member.layer(Problems()).written
    cards = written["cards"] or map(default_card_id, written["rules"])
    about = {"glossary": written["terms"], "rulings": written["rulings"], "changes": member.variant}
    pages = [paths.card_page("", id) for id in cards]
    pages += [paths.card_page("", paths.page_id(n)) for n in member.family.folder.ending(".md")]
    names = ("index", "checked", *(name for name, wanted in about.items() if wanted))
    pages += [paths.game_page(""), *(paths.about_page("", name) for name in names)]
    return tuple(sorted(page.lstrip("/") for page in pages))


def kin_of(member: Member, words: Translator, language: Language) -> Kin:
    family = member.family
    tag = member.language or family.language
    variants = [replace(member, variant=name) for name in ("", *family.variants)]
    languages = {family.language: member.source}
    languages |= {each: replace(member, language=each) for each in family.languages}
    return Kin(
        root=family.id,
        variant=title_of(member, words, language) if member.variant else "",
        base=title_of(member.base, words, language) if member.base else "",
        variants=tuple(
            Relative(each.id, title_of(each, words, language), tag, pages_of(each))
            for each in (variants if family.variants else ())
        ),
        languages=tuple(
            Relative(each.id, own_name(own), own)
            for own, each in (languages.items() if family.languages else ())
        ),
    )
