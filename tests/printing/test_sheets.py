"""The PDF, read back."""

import re
from collections import Counter

import pytest
from PIL import ImageStat

from interpreter import load
from interpreter.looks.guide import guide
from interpreter.play.loading import shipped_games
from interpreter.web import catalogue
from tests.printing.reading import POKER, cards_in, pages

NAMED = {f"k{n}": {"name": f"Front{n:02}", "back": f"Back{n:02}"} for n in range(11)}


def squeezed(text):
    return re.sub(r"\s|\ufe0e", "", text)


def at_the_table(game, players):
    """The words of each card as the table is sent them, with its copies."""
    found = Counter()
    for card in catalogue.cards(game, players):
        look = card["look"]
        middle = (look["index"] if look["numbered"] else "") + look["glyph"]
        parts = [
            look["index"],
            look["glyph"],
            look["name"],
            *look["symbols"],
            card["text"],
            " · ".join(look["details"]),
        ]
        found[squeezed("".join([*parts, middle, look["colour"].upper()]))] += card["copies"]
    return found


@pytest.mark.parametrize("name", shipped_games())
def test_every_card_of_a_shipped_game_is_there_at_its_size_with_its_back_behind_it(run, name):
    result, game = run(f"print {name} --out cards.pdf --backs"), load(name)
    assert (result.exit_code, result.stderr) == (0, "")
    *sheets, rules, last = pages()
    assert squeezed(guide(game).topics[-1].heading) in squeezed(rules.text())
    printed = []
    for front, back in zip(sheets[::2], sheets[1::2], strict=True):
        boxes = front.boxes(*POKER)
        printed += [squeezed(front.text(box)) for box in boxes]
        behind = [(pytest.approx(front.width - box.x, abs=0.05), pytest.approx(box.y, abs=0.05)) for box in boxes]
        assert [box[:2] for box in back.boxes(POKER[0] - 8, POKER[1] - 8)] == behind  # inside its white border
    zones = "|".join({stock.zone.name for face in game.rules.faces for stock in face.stock})
    # Whoever sorts the cards by their marks has the table's deck, for each number of players.
    for players in game.players:
        used = Counter()
        for words in printed:
            mark = re.search(r"(\d)\+players", words)
            if not mark or int(mark[1]) <= players:
                used[re.sub(rf"\d\+players|(({zones})(with[\d\N{{EN DASH}}+,]+)?)+$", "", words)] += 1
        assert used == at_the_table(game, players)
    rows = [row.replace("_", " ").capitalize() for pad in game.rules.pads.values() for row in pad.rows]
    assert [words for words in (game.name, game.about, "Shuffle ", *rows) if words not in last.text()] == []


def test_players_leaves_other_cards_out(run):
    run("print amul --out cards.pdf --players 4")
    printed = cards_in()
    assert len(printed) == 74 + 8 + 4
    assert Counter(re.findall(r"\d\+ players", " ".join(printed))) == {"4+ players": 86 - 60}
    assert (sum(card.endswith("palace") for card in printed), sum(card.endswith("bazaar") for card in printed)) == (
        8,
        4,
    )
    assert "Players 4 Deck 74 Palace (face up) 8 Bazaar (face up) 4" in pages()[-1].text()


@pytest.mark.parametrize(
    "flags, paper, size, bleed, most",
    [
        ("", (210, 297), POKER, 0, 9),
        ("--paper Letter --flip short", (215.9, 279.4), POKER, 0, 9),
        ("--size bridge --offset 1.5,-0.5", (210, 297), (57.15, 88.9), 0, 9),
        ("--size tarot --paper letter", (215.9, 279.4), (69.85, 120.65), 0, 4),
        ("--size mini", (210, 297), (44.45, 63.5), 0, 11),
        ("--bleed 3", (210, 297), POKER, 3, 8),
        ("--bleed 0.125in --flip short --offset -1,2", (210, 297), POKER, 3.175, 8),
        ("--size 7x7cm", (210, 297), (70, 70), 0, 8),
        ("--size 3.5x2.5in", (210, 297), (88.9, 63.5), 0, 9),
    ],
)
def test_each_back_lies_behind_its_own_front_the_same_way_up(run, write, flags, paper, size, bleed, most):
    write(NAMED)
    assert run(f"print game.yaml --out cards.pdf {flags}").stderr == ""
    *sheets, _ = pages()
    flip = (1, -1) if "short" in flags else (-1, 1)
    offset = [*map(float, flags.partition("--offset ")[2].split(","))] if "offset" in flags else (0, 0)
    seen = []
    for front, back in zip(sheets[::2], sheets[1::2], strict=True):
        assert (front.width, front.height) == pytest.approx(paper, abs=0.01)
        boxes = front.boxes(size[0] + 2 * bleed, size[1] + 2 * bleed)
        assert len(boxes) == min(most, len(NAMED) - len(seen))
        unit = min((size[0] * size[1] / (POKER[0] * POKER[1])) ** 0.5, size[0] / 50, size[1] / 70)
        for box, other in zip(boxes, back.boxes(size[0] - 8 * unit, size[1] - 8 * unit), strict=True):
            assert all(box[n] - box[n + 2] / 2 >= 6 and box[n] + box[n + 2] / 2 <= paper[n] - 6 for n in (0, 1))
            behind = [paper[n] / 2 + flip[n] * (box[n] - paper[n] / 2) + offset[n] for n in (0, 1)]
            assert other[:2] == pytest.approx(behind, abs=0.05)
            seen.append(name := front.text(box))
            assert back.text(other) == name.replace("Front", "Back")
            up = front.up_of(name)
            assert back.up_of(back.text(other)) == (flip[0] * up[0], flip[1] * up[1])
    assert seen == [card["name"] for card in NAMED.values()]


@pytest.mark.parametrize("bleed", [0, 3])
def test_crop_marks_in_the_margin_point_at_the_cuts(run, write, bleed):
    write({"coin": {"copies": 9}})
    run(f"print game.yaml --out cards.pdf --bleed {bleed}")
    page = pages()[0]
    boxes, image = page.boxes(POKER[0] + 2 * bleed, POKER[1] + 2 * bleed), page.image(10).convert("L")
    for axis in (0, 1):
        cuts = {round(box[axis] + side * (box[axis + 2] / 2 - bleed), 1) for box in boxes for side in (-1, 1)}
        beside = round(10 * (min(box[1 - axis] - box[3 - axis] / 2 for box in boxes) - 2))
        line = (image.getpixel((n, beside) if axis == 0 else (beside, n)) for n in range(image.size[axis]))
        marks = [(n + 0.5) / 10 for n, grey in enumerate(line) if grey < 200]
        assert all(min(abs(cut - mark) for mark in marks) < 0.2 for cut in cuts)
        assert all(min(abs(cut - mark) for cut in cuts) < 0.2 for mark in marks)


def test_backs_come_unasked_only_where_they_differ(run, write):
    write({"plain": {}, "late": {"back": "II"}})
    counts = []
    for line in ("game.yaml", "game.yaml --no-backs", "kuhn", "kuhn --offset 0,1"):
        run(f"print {line} --out cards.pdf")
        counts.append(len(pages()))
    assert counts == [3, 2, 3, 4]  # Kuhn poker has a page of rules.


def test_saving_ink_keeps_the_words_and_a_fraction_of_the_ink(run):
    def printed(flags):
        run(f"print love-letter --out cards.pdf --backs {flags}")
        return pages()[0].text(), [255 - ImageStat.Stat(page.image().convert("L")).mean[0] for page in pages()[:2]]

    (words, full), (same_words, saved) = printed(""), printed("--save-ink")
    assert words == same_words
    assert all(0 < less < more / 5 for less, more in zip(saved, full, strict=True))


def test_text_is_never_markup(run, write):
    texts = ['#import "x"', "$5 *each*", "<b>", "a -- b // c", "_x_ @y `z` \\n ~", "= [1] {2} #3;", '"); panic("']
    cards = {f"k{n}": {"name": text, "text": text, "back": text} for n, text in enumerate(texts)}
    write(cards, name=texts[0], about=texts[1], by=texts[2])
    assert run("print game.yaml --out cards.pdf").stderr == ""
    assert cards_in() == [f"{text[0].upper()}{text[1:]} {text}" for text in texts]
    _, backs, last = pages()
    assert all(text in backs.text() for text in texts) and all(text in last.text() for text in texts[:3])


def test_other_scripts_are_real_text_and_run_their_own_way(run, write):
    write({"кошка": {"text": "Γειά, Ærø"}, "peace": {"text": "שלום!"}})
    assert run("print game.yaml --out cards.pdf").stderr == ""
    assert cards_in()[0] == "Кошка Γειά, Ærø"
    page = pages()[0]
    assert page.place_of("!").x < page.place_of("ם").x < page.place_of("ש").x


def test_text_shrinks_to_fit_inside_its_card(run, write):
    texts = {word: f"{word} {'many more words ' * count}end." for word, count in (("Aa", 1), ("Bb", 22), ("Cc", 60))}
    long_name = "Donaudampfschifffahrtskapitän"
    write({word.lower(): {"name": long_name, "text": text} for word, text in texts.items()})
    assert run("print game.yaml --out cards.pdf").stderr == ""
    page = pages()[0]
    inside = [page.text(box._replace(width=box.width - 6, height=box.height - 6)) for box in page.boxes(*POKER)]
    assert inside == [f"{long_name} {text}" for text in texts.values()]
    sizes = [page.size_of(word) for word in texts]
    assert sizes[0] > 11 > sizes[1] > sizes[2] >= 5.5


def test_the_same_game_gives_the_same_file(run, tmp_path):
    run("print kuhn --out one.pdf"), run("print kuhn --out two.pdf")
    assert (tmp_path / "one.pdf").read_bytes() == (tmp_path / "two.pdf").read_bytes()
