"""What Unicode's locale data knows of a language. Babel is slow to load, so it is asked late."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from babel import Locale


@cache
def locale_of(tag: str) -> Locale | None:
    """That of the language alone, if nothing is known of it in its region."""
    from babel import Locale, UnknownLocaleError

    for name in (tag, tag.partition("-")[0]):
        try:
            return Locale.parse(name, sep="-")
        except (UnknownLocaleError, ValueError):
            continue
    return None


def own_name(tag: str) -> str:
    """A language as its speakers call it, such as Deutsch."""
    locale = locale_of(tag)
    is_exact = locale and str(locale).replace("_", "-").lower() == tag.lower()
    name = (locale and is_exact and locale.get_display_name()) or ""
    return name[:1].upper() + name[1:] if name else tag


def is_right_to_left(tag: str) -> bool:
    locale = None if tag in ("", "en") else locale_of(tag)
    return bool(locale and locale.text_direction == "rtl")


def conventions(tag: str) -> dict[str, str]:
    """The fixed words that say how figures and lists are written."""
    locale = locale_of(tag)
    if locale is None or locale.language == "en":
        return {}
    signs, lists = locale.number_symbols["latn"], locale.list_patterns
    return {
        "{whole}.{decimals}": f"{{whole}}{signs['decimal']}{{decimals}}",
        "{thousands},{units}": f"{{thousands}}{signs['group']}{{units}}",
        "{first}, {next}": lists["standard"]["middle"].format("{first}", "{next}"),
        "{first} and {last}": lists["standard"]["2"].format("{first}", "{last}"),
        "{first} or {last}": lists["or"]["2"].format("{first}", "{last}"),
    }
