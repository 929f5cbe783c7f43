"""Every limit on what users bring. The manual states them, and input past one is refused.

The page imports them too, from a file that the build writes.
"""

# Rolls
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_POOLS = 50
MAX_BONUSES = 100
MAX_ROLL_DEPTH = 16
MAX_ROLL_NUMBER = 1_000_000_000
MAX_NOTATION_DEPTH = 50
MAX_REROLL_CONDITIONS = 20
MAX_EXPLOSIONS = 100
MAX_NOTATION = 1_000
# Enough to type every face of the largest roll.
MAX_ENTERED_TEXT = 10_000
# An exploding die stops where a longer run of top faces is rarer than one in this many.
RAREST_EXPLOSION = 1_000_000_000

# Exact odds
MAX_ODDS_COST = 1_500_000
# Python won't print an integer of over 4,300 digits, and a contest multiplies two denominators.
MAX_ODDS_BITS = 7_000
# The ways in which a roll's groups can fall, as far as its outcomes tell them apart.
MAX_CASES = 30_000

# Formulas and values
MAX_FORMULA_LENGTH = 500
MAX_FORMULA_DEPTH = 32
MAX_FORMULA_PARTS = 2_000
# A long sum leans to the left, one level a term, although nothing in it is nested.
MAX_EXPANDED_DEPTH = 2 * MAX_FORMULA_DEPTH
MAX_COMPUTED = 10**15
MAX_ID = 80
MAX_LABEL = 200
MAX_TEXT = 2_000
MAX_TYPED = 1_000_000_000
MAX_DECIMALS = 6

# Game files
MAX_GAME_FILES = 100
MAX_GAME_BYTES = 4_000_000
MAX_GAME_NESTING = 12
MAX_CHECK_STEPS = 400_000
MAX_GAME_PROBLEMS = 100
MAX_COLUMNS = 60
MAX_PREFILLED_VALUES = 20_000
MAX_REPEATS = 10
MAX_STAGES = 50
MAX_KINDS = 8
MAX_SAMPLES = 100
MAX_CATALOG_ENTRIES = 5_000
MAX_DESCRIPTION = 100_000
MAX_GRANT_DEPTH = 12
MAX_RESULTS = 1_000

# Characters, and the work of computing one
MAX_ENTRIES = 500
MAX_ROWS = 2_000
MAX_SUPPOSITIONS = 12
MAX_CREATURES_AT_ONCE = 50
MAX_SEATS = 200
MAX_NOTES = 100_000
# Markdown that would make more paragraphs, cells, links and the like is shown as plain text.
MAX_MARKDOWN_PARTS = 20_000
MAX_PORTRAIT = 60_000
MAX_EARLIER_ANSWERS = 20
MAX_NESTED_MOVES = 12
MAX_ROLLS_IN_MOVE = 200
MAX_FOLLOW_UPS = 50
MAX_TARGETS = 50
MAX_STEPS = 1_000_000
MAX_JOB_STEPS = 3 * MAX_STEPS
# For each character that a job changes: enough to compare a large sheet before and after.
MAX_STEPS_A_MEMBER = 60_000

# Files, links and embeds
MEGABYTE = 1_000_000
MAX_FILE_BYTES = 32 * MEGABYTE
MAX_FILE_DEPTH = 32
MAX_FILE_VALUES = 3_000_000
MAX_ENTRY_VALUES = 300_000
MAX_LIST_LENGTH = 20_000
MAX_LIBRARY_ENTRIES = 10_000
MAX_LINKS = 50
MAX_DRAWN_PARTS = 50_000
MAX_FORMER_VERSIONS = 2_000
MAX_TAGS = 50
MAX_TAG = 40
MAX_AUTHORS = 16
MAX_PACKED = 100_000
MAX_UNPACKED_BYTES = 2 * MEGABYTE
MAX_EMBED_BYTES = 4_000_000

# Live tables, and the relay of `pyrules serve`
MAX_RELAYS = 8
MAX_SHARED_ROLLS = 5
MAX_MESSAGE_BYTES = 8 * MEGABYTE
MAX_RELAY_EVENT_BYTES = 16_000
MAX_RELAY_EVENTS_A_MINUTE = 1_200
MAX_RELAY_CONNECTIONS = 500
MAX_RELAY_BYTES = 128 * MEGABYTE
