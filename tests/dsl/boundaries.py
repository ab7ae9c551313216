"""For each limit, a game that has exactly so much of what it limits, and a part of the refusal past it."""

import io
import zipfile

from tests.dsl.oversized import GAME, HEAD, chain, lines, one, sheet
from tests.dsl.reading.workbooks import xlsx


def file_bytes(size):
    files = {"game.yaml": "extends: base\n", "base.yaml": GAME}
    return files | {"base.yaml": GAME + "#" * (size - sum(map(len, files.values())))}


def abilities(count):
    return one(f"{GAME}abilities:\n" + lines("  a{n}: {{after: game ends, do: skip}}\n", count))


def with_part(workbook, content):
    stream = io.BytesIO(workbook)
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("extra.xml", content(b"".join(map(archive.read, archive.namelist()))))
    return one(f"{HEAD}cards: deck.xlsx") | {"deck.xlsx": stream.getvalue()}


def unpacked_bytes(size):
    return with_part(xlsx({"Deck": [["kind"], ["a"]]}), lambda held: b" " * (size - len(held)))


def workbook_tags(count):
    return with_part(xlsx({"Deck": [["kind"], ["a"]]}), lambda held: b"<a/>" * (count - held.count(b"<")))


def yaml_nodes(count):
    # GAME has 11 keys and values and 6 mappings; `examples` and its list add 3. Each `*a` is 1,000.
    thousands, rest = divmod(count - (11 + 2 * 6 + 3), 1_000)
    return one(f"{GAME}examples: [&a [{'x, ' * 998}], {'*a, ' * (thousands - 1)}{'x, ' * rest}]")


def sheet_cells(count):
    rows, rest = divmod(count - 1, 100)
    return sheet("kind\n" + ("#" + "," * 99 + "x\n") * (rows - 1) + "a\n" + "," * (98 + rest) + "x\n")


def many_sheet_rows(count):
    return sheet("kind,copies\n" + "a,0\n" * (count - 1) + "a,1\n")


def sheet_tabs(count):
    tabs = {f"Notes {n}": [["nothing"]] for n in range(count - 1)} | {"Deck": [["kind"], ["a"]]}
    return one(f"{HEAD}cards: deck.xlsx") | {"deck.xlsx": xlsx(tabs)}


def padded(size):
    """An expression that is long but quick to parse."""
    return "(" + " " * (size - 3) + "1)"


def rules_characters(size):
    # Each value counts one more than its length. GAME's are `Big`, `2` and `shuffle deck`.
    whole, rest = divmod(size - 19 - 100, 5_000)
    return one(f"{GAME}define:\n  last: {padded(rest + 99)}\n" + lines(f"  d{{n}}: {padded(4_999)}\n", whole))


def repeated_characters(size):
    # Each repeat counts ten more than its length.
    whole, rest = divmod(size - 100, 5_000)
    anchored = f"  x: &a {padded(4_990)}\n  y: &b {padded(rest + 90)}\n  z: *b\n"
    return one(f"{GAME}define:\n{anchored}" + lines("  d{n}: *a\n", whole))


def setting_numbers(count):
    whole, rest = divmod(count - 1, 1_000)
    return one(f"{GAME}options:\n  last: 0..{rest}\n" + lines("  o{n}: 1..1000\n", whole))


def playing(steps, more=""):
    variables = "variables: {total: {}, log: {type: numbers}}\n"
    return one(GAME.replace("{game: shuffle deck}", f"\n  game:\n{steps}\n{more}") + variables)


def step(text, more=""):
    return playing(f"    - {text}", more)


def list_items(count):
    whole, rest = divmod(count - 1, 1_000)
    items = f"(a + b for a in (1..total + {whole}) for b in (1..1000)) + (0..total + {rest})"
    return step(f"set total to last(reversed({items}))")


def variable_items(count, cards=1):
    whole, rest = divmod(count - 1, 1_000)
    files = playing(f"    - {{repeat: add (1..1000) to log, times: {whole}}}\n    - add (0..{rest}) to log")
    return {"game.yaml": files["game.yaml"].replace("a: {}", f"a: {{copies: {cards}}}")}


def cases(count):
    return step("cases:\n" + lines("        total == -{n} - 1: add 1 to total\n", count))


def results(depth):
    links = "".join(f"  f{n}:\n    - let got be run f{n + 1}\n    - end f{n} with got\n" for n in range(1, depth))
    return step("let got be run f1", f"{links}  f{depth}: end f{depth} with 1\n")


def nested_loops(depth):
    expression = "1"
    for n in range(depth):
        expression = f"sum({expression} for a{n} in log)"
    return step(f"set total to {expression}")


def doubled(times):
    """A definition that is written out 2**times times."""
    definitions = "define:\n  d0(l): count(l)\n" + lines("  d{next}(l): d{n}(l) + d{n}(l)\n", times)
    return step(f"set total to d{times}(log)", definitions)


def nested_conditions(depth):
    return step("set total to " + lines("total div {next} if total == {next} else ", depth) + "0")


BOUNDARIES = [
    ("FILE_BYTES", file_bytes, "8 MB"),
    ("FILE_BYTES", unpacked_bytes, "unpacked"),
    ("YAML_NODES", yaml_nodes, "keys and values"),
    ("YAML_DEPTH", lambda n: one(f"{GAME}examples: {'[' * (n - 1)}{']' * (n - 1)}"), "nested more than"),
    ("EXTENDS_DEPTH", lambda n: chain(n, GAME, ""), "files deep"),
    (
        "EXTENDS_FILES",
        lambda n: one(f"extends: [{lines('b{n}, ', n - 1)}]") | {f"b{k}.yaml": GAME for k in range(n - 1)},
        "files",
    ),
    ("SHEET_ROWS", lambda n: sheet("kind" + "\n" * (n - 1) + "a\n"), "rows"),
    ("SHEET_CELLS", sheet_cells, "cells"),
    ("SHEET_TABS", sheet_tabs, "tabs"),
    ("WORKBOOK_TAGS", workbook_tags, "XML tags"),
    ("PLAYERS", lambda n: one(GAME.replace("players: 2", f"players: {n}")), "players"),
    ("CARDS", lambda n: one(f"{HEAD}cards: {{a: {{copies: {n - 1}}}, b: {{}}}}"), "more cards"),
    ("CARDS", many_sheet_rows, "rows of cards"),
    ("ZONES", lambda n: one(GAME.replace("deck: {}", f"deck: {{}}, piles: {{count: {n - 1}}}")), "more zones"),
    ("ATTRIBUTES", lambda n: one(GAME + "attributes:\n" + lines("  a{n}: flag\n", n)), "attributes"),
    ("PHASES", lambda n: step("skip", lines("  p{n}: skip\n", n - 1)), "phases"),
    ("ABILITIES", abilities, "abilities"),
    ("CASES", cases, "cases"),
    ("RESULT_DEPTH", results, "results"),
    ("LOCALS", lambda n: playing(lines("    - let a{n} be 1\n", n)), "names"),
    ("SETTING_NUMBERS", setting_numbers, "numbers"),
    ("LINE_CHARACTERS", lambda n: one(f"{GAME}define:\n  n: {padded(n)}"), "characters"),
    ("RULES_CHARACTERS", rules_characters, "longer"),
    ("REPEATED_CHARACTERS", repeated_characters, "repeat more"),
    ("EXPRESSION_DEPTH", lambda n: step("set total to total" + " + 1" * (n - 1)), "deeper"),
    ("LIST_ITEMS", list_items, "items"),
    ("VARIABLE_ITEMS", variable_items, "items"),
    ("RANGE_NUMBERS", lambda n: step(f"set total to sum(1..total + {n})"), "numbers"),
    ("CALL_DEPTH", lambda n: step(f"run down({n})", "  down(n): {if: n > 0, then: run down(n - 1)}"), "deep"),
    ("LARGEST_NUMBER", lambda n: playing(f"    - set total to {n - 5}\n    - add 5 to total"), "too large"),
    ("SMALLEST_NUMBER", lambda n: playing(f"    - set total to {n + 5}\n    - subtract 5 from total"), "too large"),
]
