"""Every stated limit, in one place. docs/limits.md lists them for authors."""

FILE_BYTES = 5_000_000
# As it is saved, and again for its XML once that is unpacked.
WORKBOOK_BYTES = 20_000_000
# Between the corners of a sheet, or in all the tables of a page or an .ods file.
SHEET_CELLS = 250_000
PAGE_NESTING = 1_000
PICTURE_BYTES = 20_000_000
FONT_BYTES = 200_000_000
PICTURE_PIXELS = 50_000_000
NESTING = 40
ALIAS_NODES = 100_000
NAME_LENGTH = 80
EXPRESSION_LENGTH = 2_000
FILLED_LENGTH = 10_000
TYPE_PARTS = 10_000
TABLE_ROWS = 20_000
CALL_DEPTH = 30
# Of one game. Each variant is built in each language.
VARIANTS = 20
LANGUAGES = 20

DICE = 100
DIE_SIDES = 1_000
DICE_TOTAL = 2_000
POOL = 1_000
DIGITS = 300
LIST_ITEMS = 10_000
NESTED_ITEMS = 100_000

LOOP_PASSES = 10_000
WORK = 1_000_000
STATES = 100_000
# The digits in the denominator of an exact chance.
ODDS_DIGITS = 4_000
TABLE_REGIONS = 200_000

COLUMNS = 6
# The narrowest column of a band is one part in this many.
COLUMN_SHARES = 12
# In millimetres.
BLEED = 6
# The boxes of one flowchart, and the arrows that leave one box.
FLOW_BOXES = 200
FLOW_ARROWS = 12

BOARD_SIDE = 200
PATH_HEXES = 100
PATH_STEPS = 50_000

CALCULATOR_CASES = 50_000
# The different results that one stage of a calculator may hand on.
STAGE_RESULTS = 1_000
# The results and bars that one calculator prints, over all its answers.
CALCULATOR_FIGURES = 200_000
# The steps that all the cases of one calculator may take between them.
CALCULATOR_WORK = 20_000_000
# The bars of one result. The least likely outcomes beyond these share the last bar.
CALCULATOR_BARS = 100
# A default card has no calculator past this many cases, unless its rule is a table or grid.
DEFAULT_CALCULATOR_CASES = 10_000
# Nor when its cases would take more steps than this between them.
DEFAULT_CALCULATOR_WORK = 500_000
LOOKUP_CELLS = 10_000
# The steps that all the cells of one look-up or odds table may take between them.
LOOKUP_WORK = 20_000_000
OFFERED_VALUES = 1_000
# The lines that the index lists for one word.
INDEX_LINES = 60

# The steps within which `check` and `diff` try all the cases of one rule together.
WHOLE_WORK = 2_500_000
# The values that one input may then have.
INPUT_VALUES = 100_000
# Past those, `check` runs a rule on each of its inputs when they make at most this many cases.
CHECK_CASES = 2_000
# The cases that `check` samples from a larger domain.
CHECK_SAMPLE = 600
# The steps after which `check` starts no more cases of one rule.
CHECK_WORK = 80_000
# The steps within which `check` tries every roll of one case; past that it plays some.
CHECK_ODDS_WORK = 4_000
# The cases that one file may cover in `compare`.
COMPARE_CASES = 500_000
# The cases that `diff` compares one by one, and the ranges of inputs that it lists for a rule.
DIFF_CASES = 20_000
# The steps after which `diff` starts no more cases of one rule.
DIFF_WORK = 600_000
# The steps within which `diff` compares the odds of one case; past that it replays some rolls.
DIFF_ODDS_WORK = 100_000
