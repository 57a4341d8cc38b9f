"""All that talks to WeasyPrint, its private parts included."""

from refgen.print.weasy.pango import look_for_pango

# Before WeasyPrint is imported, in every process that prints.
look_for_pango()
