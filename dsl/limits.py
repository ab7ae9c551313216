"""Every limit on a rules file, set well above what real games need."""

FILE_BYTES = 8_000_000
YAML_NODES = 500_000  # after aliases are expanded; a list or a mapping counts as two
YAML_DEPTH = 60
EXTENDS_DEPTH = 16
EXTENDS_FILES = 64
SHEET_ROWS = 20_000
SHEET_CELLS = 200_000
SHEET_TABS = 50
WORKBOOK_TAGS = 400_000  # about four to a cell
DIAGNOSTICS = 200
PLAYERS = 24
CARDS = 5_000
ZONES = 1_000
LINE_CHARACTERS = 10_000
EXPRESSION_DEPTH = 100  # counting the definitions that it uses
LIST_ITEMS = 30_000
RANGE_NUMBERS = 2_000
MOVES_ON_OFFER = 10_000
CALL_DEPTH = 64  # of steps that run themselves
WORK = 1_000_000  # between two decisions: a step costs STEP_WORK, an item of a list 1
STEP_WORK = 10
SMALLEST_NUMBER = -(2**31)
LARGEST_NUMBER = 2**31 - 1
