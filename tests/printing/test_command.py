import re
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.printing.reading import cards_in, pages

DOCS = (Path(__file__).parents[2] / "docs" / "print.md").read_text("utf-8")


def test_a_png_for_each_card(run, report, write):
    write({"coin": {"copies": 2}, "Coin": {}, "gem": {"back": "Age/2"}})
    found = report("game.yaml --png out/png --bleed 0.125in")
    names = ["coin_1.png", "coin_2.png", "coin_3.png", "gem_1.png", "back_1.png", "back-age-2_1.png"]
    assert found["files"] == [str(Path("out/png", name)) for name in names]
    assert (found["total"], found["sheets"], found["warnings"]) == (4, None, 0)
    for name in found["files"]:
        with Image.open(name) as picture:
            picture.load()
            assert (picture.size, picture.info["dpi"]) == ((825, 1125), pytest.approx((300, 300), abs=0.01))
    with Image.open(found["files"][0]) as front:
        assert front.getpixel((0, 0)) == front.getpixel((50, 500)) != (255, 255, 255, 255)
    write({"coin": {}})
    assert "also holds 5 from before" in run("print game.yaml --png out/png --dpi 30").stdout


def test_the_written_template_is_the_usual_one(run):
    assert run("print --new-template my.typ").exit_code == 0
    run("print kuhn --out usual.pdf"), run("print kuhn --out own.pdf --template my.typ")
    assert Path("usual.pdf").read_bytes() == Path("own.pdf").read_bytes()
    assert run("print --new-template my.typ").exit_code == 2


def test_the_manuals_template_works_and_reports_what_does_not_fit(report, write):
    [template] = re.findall(r"```typst\n(.*?)```", DOCS, re.DOTALL)
    Path("plain.typ").write_text(template)
    write({"pike": {"power": 3, "text": "Sharp."}, "long": {"text": "word " * 900}}, attributes={"power": "number"})
    found = report("game.yaml --out cards.pdf --template plain.typ --backs")
    assert [each["cards"] for each in found["diagnostics"]] == [["long"]]
    assert cards_in()[0] == "Pike 3 Sharp." and len(pages()[1].boxes(55.5, 80.9)) == 2


def test_a_template_reads_its_own_folder_and_hears_of_unknown_fonts(run):
    Path("look").mkdir()
    Image.new("RGB", (9, 9)).save("look/frame.png")
    Path("look/my.typ").write_text('#let front(card, style) = image("frame.png") + text(font: "Nonesuch", card.name)')
    result = run("print kuhn --out cards.pdf --template look/my.typ")
    assert "unknown font family: nonesuch" in result.stderr and len(pages()[0].pictures()) == 3


@pytest.mark.parametrize(
    "template, words",
    [
        (b"#let front(card, style) = card.nmae", '"nmae"'),
        (b"\n#let front(card, style) = [", "my.typ:2"),
        (b"#let Front(card, style) = []", "defines neither"),
        (b'#let front(card, style) = read("../secret")', "escape"),
        (b"// caf\xe9", "UTF-8"),
    ],
)
def test_a_mistake_in_a_template_is_shown_and_the_old_pdf_stays(run, template, words):
    Path("my.typ").write_bytes(template)
    Path("cards.pdf").write_text("old")
    result = run("print kuhn --out cards.pdf --template my.typ")
    assert (result.exit_code, Path("cards.pdf").read_text()) == (1, "old")
    assert result.stderr.startswith("error: my.typ: ") and words in result.stderr


@pytest.mark.parametrize(
    "line, status, words",
    [
        ("kuhn", 2, "say what to make"),
        ("kuhn --out cards.png", 2, "--png FOLDER"),
        ("kuhn --out c.pdf --players 3", 2, "is for 2 players"),
        ("kuhn --out c.pdf --size pokre", 2, "did you mean `poker`"),
        ("kuhn --out c.pdf --size 2.5x3.5", 2, "for inches"),
        ("kuhn --out c.pdf --size 200x280", 2, "does not fit on paper"),
        ("kuhn --out c.pdf --bleed nan", 2, "not a length"),
        ("kuhn --out c.pdf --bleed -1", 2, "from 0 to 10"),
        ("kuhn --out c.pdf --offset 1", 2, "as in 0.5,-1"),
        ("kuhn --out c.pdf --offset 1,1 --no-backs", 2, "with backs"),
        ("kuhn --out c.pdf --dpi 600", 2, "--dpi is for --png"),
        ("kuhn --png p --dpi 1200 --size 200x280", 2, "lower --dpi"),
        ("kuhn --tabletop t --since kuhn", 2, "whole decks"),
        ("kuhn --tabletop t --base-url example.org", 2, "as in https://"),
        ("kuhn --out c.pdf --since gone.yaml", 1, "no such file"),
        ("kuhn --out c.pdf --since broken.json", 1, "broken.json: "),
        ("kuhn --out gone/c.pdf", 1, "gone/c.pdf"),
        ("kuhn --png broken.json", 1, "broken.json"),
        ("gone.yaml --out c.pdf", 1, "no such file"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(run, line, status, words):
    Path("broken.json").write_text("{")
    result = run(f"print {line}")
    assert (result.exit_code, [path.name for path in Path().iterdir()]) == (status, ["broken.json"])
    assert words in result.stderr


@pytest.mark.parametrize("line", ["--out link.pdf", "--png art", "--png linked", "--tabletop art"])
def test_no_input_is_overwritten(run, write, line):
    write({"coin": {"image": "art/coin_1.png"}, "gem": {"image": "art/game.png"}})
    Path("art").mkdir(), Path("linked").mkdir()
    for name in ("art/coin_1.png", "art/game.png"):
        Path(name).write_text("mine")
    Path("link.pdf").symlink_to("game.yaml")
    Path("linked/gem_1.png").symlink_to("../art/game.png")
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    assert run(f"print game.yaml {line}").exit_code == 2
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


def test_without_the_extra_it_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    result = run("print kuhn --out cards.pdf")
    assert result.exit_code == 2 and "pip install '.[print]'" in result.stderr
