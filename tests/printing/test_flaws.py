"""What cannot be printed as written is named with its card, and the rest is printed."""

from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

from tests.printing.reading import POKER, cards_in, pages

RARE = "\U000f4242"  # private, so no installed font has it


def messages(found):
    return [(each["cards"], each["message"].partition(": ")[2]) for each in found["diagnostics"]]


@pytest.mark.parametrize("output", ["--out cards.pdf", "--png png --dpi 30", "--tabletop saved"])
def test_what_does_not_fit_is_named(report, write, output):
    write({"fine": {}, "wordy": {"text": "word " * 9000}, "wide": {"name": "W" * 60}, "turned": {"back": "W" * 60}})
    ending = "does not fit, even in the smallest type"
    assert messages(report(f"game.yaml {output}")) == [
        (["wordy"], f"the text {ending}"),
        (["wide"], f"the name {ending}"),
        (["turned"], f"the back {ending}"),
    ]


def test_a_warning_points_into_the_file_and_names_every_card_that_shares_the_text(run, report, write):
    write({"ox": {"vary": {"value": "1..12"}, "text": "word " * 900}}, attributes={"value": "number"})
    [found] = report("game.yaml --out cards.pdf")["diagnostics"]
    assert found["cards"] == [f"ox {n}" for n in range(1, 13)]
    assert '"text"' in Path("game.yaml").read_text().splitlines()[found["line"] - 1]
    result = run("print game.yaml --out cards.pdf")
    assert result.exit_code == 0 and "warning: cards `ox 1`, `ox 2`" in result.stderr and "and 4 more" in result.stderr


def test_a_missing_glyph_is_named_until_a_font_has_it(report, write):
    write({"plain": {"text": "é ♣ a\u200db\u00ad\tc\u00a0d"}, "rare": {"text": f"Pay 2 {RARE}"}}, about=RARE)
    assert messages(report("game.yaml --out cards.pdf")) == [
        (["rare"], "no font has U+F4242"),
        ([], "no font has U+F4242"),
    ]
    pen, builder = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0)), pen.lineTo((300, 600)), pen.lineTo((600, 0)), pen.closePath()
    builder.setupGlyphOrder([".notdef", "coin"])
    builder.setupCharacterMap({ord(RARE): "coin"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "coin": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (600, 0), "coin": (600, 0)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Coins", "styleName": "Regular", "psName": "Coins"})
    builder.setupOS2(), builder.setupPost()
    Path("fonts").mkdir()
    builder.save("fonts/coins.ttf")
    assert messages(report("game.yaml --out cards.pdf --fonts fonts")) == []
    assert b"+Coins" in Path("cards.pdf").read_bytes()


def test_pictures_come_only_from_the_games_folder(report, write, tmp_path):
    why = {
        "gone.png": "is not in the game's folder",
        "../outside.png": "is not in the game's folder",
        str(tmp_path / "outside.png"): "is not in the game's folder",
        "link.png": "is not in the game's folder",
        "linking.svg": "links to another file",
        "game.yaml": "is not a PNG, JPEG, GIF, WebP, AVIF or SVG file",
        "empty.png": "is damaged, or is not a picture",
        "half.jpg": "is damaged, or is not a picture",
        "broken.svg": "cannot be drawn",
    }
    write({f"k{n}": {"image": name} for n, name in enumerate(why)}, "own/game.yaml")
    Image.new("RGB", (9, 9)).save("outside.png")
    Path("own/link.png").symlink_to(tmp_path / "outside.png")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><image href="../outside.png"/></svg>'
    Path("own/linking.svg").write_text(svg)
    Path("own/broken.svg").write_text("<svg")
    Path("own/empty.png").touch()
    Image.effect_noise((200, 200), 50).convert("RGB").save("own/half.jpg")
    Path("own/half.jpg").write_bytes(Path("own/half.jpg").read_bytes()[:5000])
    found = messages(report("own/game.yaml --out cards.pdf"))
    for n, ((cards, message), (name, cause)) in enumerate(zip(found, why.items(), strict=True)):
        assert cards == [f"k{n}"] and message.startswith(f"the picture `{name}` {cause}")
    assert (len(cards_in()), pages()[0].pictures()) == (len(why), [])


def test_pictures_of_every_kind_show_upright(report, write):
    Path("art").mkdir()
    flag, turned = Image.new("RGB", (60, 60), "blue"), Image.Exif()
    flag.paste("red", (0, 0, 60, 30))
    for name in ("a.png", "b.jpg", "c.gif", "d.webp", "e.avif"):
        flag.save(f"art/{name}")
    turned[274] = 6
    flag.rotate(90).save("art/f turned.JPG", exif=turned)
    flag.convert("CMYK").save("art/g.jpg")
    flag.resize((3000, 3000)).convert("RGBA").save("art/h.png", compress_level=1)
    halves = '<rect width="2" height="2" fill="blue"/><rect width="2" height="1" fill="red"/>'
    Path("art/i.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">{halves}</svg>')
    write({f"k{n}": {"image": f"art\\{path.name}"} for n, path in enumerate(sorted(Path("art").iterdir()))})
    assert messages(report("game.yaml --out cards.pdf")) == []
    page = pages()[0]
    image, boxes = page.image(1), page.boxes(*POKER)
    assert len(boxes) == 9 and max(picture.get_px_size()[0] for picture in page.pictures()) == 750
    for box in boxes:
        assert image.getpixel((box.x, box.y - 15)) == pytest.approx((255, 0, 0), abs=70)
        assert image.getpixel((box.x, box.y + 20))[2] > 140 > image.getpixel((box.x, box.y + 20))[0]


def test_a_rule_that_fails_costs_only_the_set_up(report, write):
    write({"coin": {}}, phases={"game": ["deal 1 div (count(deck) - 1) from deck to players.hand"]})
    [found] = report("game.yaml --out cards.pdf")["diagnostics"]
    assert found["message"].startswith("the last page cannot tell the set-up") and cards_in() == ["Coin"]
