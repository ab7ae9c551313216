"""Games just past each limit, with a part of the refusal that each gets; and large games within the limits."""

import io
import zipfile

from dsl import limits

HEAD = "name: Big\nplayers: 2\nzones: {deck: {}}\nphases: {game: shuffle deck}\n"
GAME = HEAD + "cards: {a: {}}\n"
ATTRIBUTES = "attributes: {coins: number, worth: formula}\n"


def one(text):
    return {"game.yaml": text}


def lines(pattern, count):
    return "".join(pattern.format(n=n, next=n + 1) for n in range(count))


def many_cards(count):
    cards = lines("  c{n}: {{coins: {n}, worth: count(deck) + {n}}}\n", count)
    return one(f"{HEAD}{ATTRIBUTES}cards:\n{cards}")


def many_rows(count):
    rows = lines("Card {n},{n},count(deck) + {n}\n", count)
    return one(f"{HEAD}{ATTRIBUTES}cards: deck.csv") | {"deck.csv": f"name,coins,worth\n{rows}"}


def many_examples(count):
    example = (
        "  - name: example {n} " + "." * 130 + "\n    given: {{deck: [a]}}\n    expect: count(deck) + {n} == {next}\n"
    )
    return one(f"{GAME}examples:\n{lines(example, count)}")


def many_steps(count):
    steps = lines("    - add {n} to total\n", count)
    return one(GAME.replace("{game: shuffle deck}", f"\n  game:\n{steps}") + "variables: {total: {}}")


def chain(length, last, link):
    files = {f"{n}.yaml": f"extends: {n + 1}.yaml\n{link}" for n in range(length)}
    return files | {f"{length}.yaml": last}


def workbook(part):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", part)
    return one(f"{HEAD}cards: deck.xlsx") | {"deck.xlsx": stream.getvalue()}


def sheet(text):
    return one(f"{HEAD}cards: deck.csv") | {"deck.csv": text}


OVERSIZED = {
    "file size": (lambda: one(GAME + "#" * limits.FILE_BYTES), "8 MB"),
    "size of all files": (lambda: chain(3, GAME, "#" * (limits.FILE_BYTES // 3)), "8 MB"),
    "values": (lambda: one(GAME + "examples: [" + "a," * limits.YAML_NODES + "]"), "keys and values"),
    "empty lists": (lambda: one(GAME + "examples: [" + "[]," * limits.YAML_NODES + "]"), "keys and values"),
    "aliases": (lambda: one("a: &a0 [x]\n" + lines("a{next}: &a{next} [*a{n}, *a{n}]\n", 40)), "keys and values"),
    "nesting": (lambda: one("a: " + "[" * 100_000 + "]" * 100_000), "nested more than"),
    "nesting by alias": (lambda: one("a: &a0 [x]\n" + lines("a{next}: &a{next} [*a{n}]\n", 99)), "nested more than"),
    "extends depth": (lambda: chain(limits.EXTENDS_DEPTH + 1, GAME, ""), "files deep"),
    "extends circle": (lambda: chain(2, "extends: 0.yaml", ""), "cannot extend itself"),
    "extends breadth": (
        lambda: one(f"extends: [{lines('b{n}, ', 70)}]") | {f"b{n}.yaml": GAME for n in range(70)},
        "at most 64 files",
    ),
    "base doubled": (lambda: chain(16, GAME + "define: {n: 1}", "define: {n: base + base + base}"), "repeat more"),
    "copies": (lambda: one(HEAD + "cards: {a: {copies: 2000000000}}"), "0 to 5,000"),
    "kinds": (lambda: many_cards(limits.CARDS + 1), "more cards"),
    "combinations": (
        lambda: one(HEAD + "attributes: {x: number, y: number}\ncards: {a: {vary: {x: 1..99999999, y: 1..99999999}}}"),
        "more cards",
    ),
    "attributes": (lambda: one(GAME + "attributes:\n" + lines("  a{n}: flag\n", 5_000)), "100 attributes"),
    "phases": (
        lambda: one("extends: game0\nphases:\n" + lines("  p{n}: skip\n", 5_000)) | {"game0.yaml": GAME},
        "1,000 phases",
    ),
    "names in one phase": (
        lambda: one(GAME.replace("shuffle deck", f"[{lines('let a{n} be 1, ', 9_999)}]")),
        "200 names",
    ),
    "numbers in options": (lambda: one(GAME + "options:\n" + lines("  o{n}: 1..1999\n", 5_000)), "500,000 numbers"),
    "line": (lambda: one(GAME + "define:\n  n: 1" + " + 1" * 5_000), "10,000 characters"),
    "expression depth": (lambda: one(GAME + "define:\n  n: " + "(" * 4_000 + "1" + ")" * 4_000), "deeper"),
    "many deep lines": (lambda: one(GAME + "define:\n" + lines("  d{n}: {n}" + " + 1" * 2_470 + "\n", 100)), "deeper"),
    "definition depth": (lambda: one(GAME + "define:\n" + lines("  d{n}: d{next}\n", 999) + "  d999: 1"), "deeper"),
    "length of rules": (lambda: one(GAME + "define:\n" + lines("  d{n}: {n}" + " + 1" * 50 + "\n", 9_999)), "longer"),
    "errors": (lambda: one(GAME + "define:\n" + lines("  name{n}: nmae{n}\n", 20_000)), "unknown name"),
    "sheet rows": (lambda: sheet("kind\n" + "a\n" * 1_000_000), "20,000 rows"),
    "sheet cells": (lambda: sheet("kind\n" + "a," * 3_000_000), "200,000 cells"),
    "sheet cards": (lambda: many_rows(limits.SHEET_ROWS - 1), "more rows of cards"),
    "workbook unpacked": (lambda: workbook(b" " * 2 * limits.FILE_BYTES), "unpacked"),
    "workbook cells": (lambda: workbook(b"<c/>" * 1_000_000), "too many cells"),
    "workbook entities": (lambda: workbook(b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "entities"),
}
