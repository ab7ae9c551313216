import json
from pathlib import Path


def test_the_list_has_totals(run):
    lines = run("cards seasalt").stdout.splitlines()
    assert lines[2].split()[:2] == ["crab", "9"] and lines[-1] == "58 cards of 14 kinds"
    assert lines[-2].startswith("by colour: dark_blue 9, light_blue 9, black 8")


def test_a_deck_that_grows_with_the_players(run, coins):
    coins("copies: 6", 'copies: {2: 6, 3: 9}, text: "[bold]Shiny :star:"')
    shown = run("cards coins.yaml").stdout
    assert "9 cards of 1 kind for 3 players (6 for 2)" in shown and "[bold]Shiny :star:" in shown
    assert json.loads(run("cards coins.yaml -p 2 --json").stdout)["total"] == 6


def test_the_sheet_loads_back(run):
    Path("deck.csv").write_bytes(run("cards seasalt --csv").stdout_bytes)
    Path("mine.yaml").write_text("extends: seasalt\ncards: deck.csv\n")
    assert run("mine.yaml --seed 1 --bots random").stdout == run("seasalt --seed 1 --bots random").stdout


def test_every_value_that_tells_cards_apart_is_listed(run, coins):
    attributes = "attributes: {rank: number, price: number, ups: numbers, worth: formula, effect: steps}\n"
    coins("{coin: {copies: 6}}", "deck.csv", attributes)
    Path("deck.csv").write_text(
        "kind,name,rank,price,ups,worth,effect,text,back\n"
        "ore,,1,4\nore,,2,7\nore,,3,9\n"
        "gem,Ruby,,,1 2,count(deck),shuffle deck,Shiny.,red\ngem,Opal,,,3,2,skip,Pale.,blue\n"
        "Tide +1\n"
    )
    lines = [" ".join(line.split()) for line in run("cards coins.yaml").stdout.splitlines()]
    assert lines[2:-2] == [
        "ore 3",
        "1 price 4",
        "2 price 7",
        "3 price 9",
        "gem 2",
        'no.1 "Ruby", ups [1, 2], worth count(deck), effect shuffle deck, back red',
        "Shiny.",
        'no.2 "Opal", ups [3], worth 2, effect skip, back blue',
        "Pale.",
        'tide_1 1 "Tide +1"',
    ]
