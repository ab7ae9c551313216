"""The server as an editor meets it: a process that speaks the protocol."""

import sys

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

pytestmark = pytest.mark.asyncio(loop_scope="module")

GAME = """\
name: Shore
players: 2
attributes:
  colour: [red, blue]
  effect: steps
cards:
  crab: {colour: red, text: Pinches.}
zones:
  deck: {}
  hand: {per: player}
define:
  crabs: count(hand, crab)
scoring:
  points:
    pairs: crabs div 2
phases:
  game:
    - turns: run turn
      times: 1
  turn:
    - choose: found
      from: deck
    - say: "😀 {crabs}"
    - move found to hand
"""


@pytest_lsp.fixture(
    scope="module",
    loop_scope="module",
    config=ClientServerConfig(server_command=[sys.executable, "-c", "from interpreter.lsp import serve; serve()"]),
)
async def client(lsp_client: LanguageClient):
    await lsp_client.initialize_session(lsp.InitializeParams(capabilities=client_capabilities("visual-studio-code")))
    yield
    await lsp_client.shutdown_session()


async def published(client):
    return await client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)


async def open_file(client, path, text):
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(path.as_uri(), "yaml", 1, text)))
    return (await published(client)).diagnostics


async def edit(client, path, text):
    document = lsp.VersionedTextDocumentIdentifier(version=2, uri=path.as_uri())
    client.text_document_did_change(
        lsp.DidChangeTextDocumentParams(document, [lsp.TextDocumentContentChangeWholeDocument(text)])
    )
    return (await published(client)).diagnostics


def end_of(text, part):
    lines = text[: text.index(part) + len(part)].split("\n")
    return lsp.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)


def at(path, text, part):
    return {"text_document": lsp.TextDocumentIdentifier(path.as_uri()), "position": end_of(text, part)}


async def test_a_mistake_shows_while_typing_and_goes_when_mended(client, tmp_path):
    path, broken = tmp_path / "game.yaml", GAME.replace("{crabs}", "{carbs}")
    assert await open_file(client, path, GAME) == ()
    (found,) = await edit(client, path, broken.replace("\n", "\r\n"))
    assert found.range == lsp.Range(end_of(broken, "😀 {"), end_of(broken, "carbs"))
    assert found.message == "unknown name `carbs`\nhelp: did you mean `crabs`?"
    assert await edit(client, path, GAME) == ()


async def test_a_warning_has_its_code_and_goes_when_allowed(client, tmp_path):
    path, text = tmp_path / "game.yaml", GAME + "variables: {spare: {}}"
    assert [found.code for found in await open_file(client, path, text)] == ["unused-variable"]
    assert await edit(client, path, text + "  # allow: unused-variable") == ()


async def test_other_yaml_files_are_left_alone(client, tmp_path):
    assert await open_file(client, tmp_path / "ci.yaml", "name: CI\njobs: [\n") == ()


async def test_a_variant_follows_unsaved_changes_to_its_base(client, tmp_path):
    base, variant = tmp_path / "game.yaml", tmp_path / "variant.yaml"
    await open_file(client, base, GAME)
    assert await open_file(client, variant, "extends: game\ndefine:\n  more: crabs + 1\n") == ()
    await edit(client, base, GAME.replace("crabs", "claws"))
    await client.text_document_hover_async(lsp.HoverParams(**at(base, GAME, "name")))
    assert [found.range.start.line for found in client.diagnostics[variant.as_uri()]] == [2]


async def test_a_mistake_in_a_sheet_shows_where_the_sheet_is_named(client, tmp_path):
    (tmp_path / "game.yaml").write_text(GAME, encoding="utf-8")
    (tmp_path / "deck.csv").write_text("kind,colour\ncrab,rde\n")
    (found,) = await open_file(client, tmp_path / "variant.yaml", "extends: game\ncards: deck.csv\n")
    assert found.range.start.line == 1
    assert found.message.startswith("deck.csv:2:2: unknown colour `rde`")


@pytest.mark.parametrize(
    ("typed", "offered", "withheld"),
    [
        ("    - move ", {"found", "hand", "crabs", "top"}, {"turn", "zones"}),
        ("    - move found to me.", {"hand", "crabs"}, {"deck", "colour"}),
        ("    - if: hand.", {"colour", "kind"}, {"hand"}),
        ("    - if: points.", {"pairs"}, {"colour"}),
        ("    - if: any(c.colour == red for c in ", {"c", "deck"}, set()),
        ("    - run ", {"turn"}, {"deck"}),
        ("    - sh", {"shuffle", "choose"}, {"deck", "from"}),
        ("    - choose: x\n      ", {"from", "count"}, {"choose", "until", "move"}),
        ('    - say: "Now {', {"crabs"}, set()),
        ("  other:\n    - move ", {"deck"}, {"found"}),
        ("variables:\n  n: {per: player, ", {"visible", "reset"}, {"deck"}),
        ("variables:\n  n: {visible: ", {"nobody"}, {"top"}),
        ("actions:\n  m:\n    a:\n      with:\n        pick: hand\n      do: move ", {"pick"}, {"found"}),
        ("extends: ", {"seasalt", "amul"}, {"deck"}),
        ("win", {"winner"}, {"deck"}),
    ],
)
async def test_completion(client, tmp_path, typed, offered, withheld):
    path, text = tmp_path / "game.yaml", GAME + typed
    await open_file(client, path, text)
    items = await client.text_document_completion_async(lsp.CompletionParams(**at(path, text, text)))
    labels = {item.label for item in items}
    assert offered <= labels
    assert not withheld & labels


async def test_a_variant_completes_its_bases_names(client, tmp_path):
    path, text = tmp_path / "quick.yaml", "extends: seasalt\noptions:\n  "
    await open_file(client, path, text)
    items = await client.text_document_completion_async(lsp.CompletionParams(**at(path, text, text)))
    assert "call_at: " in [item.insert_text for item in items]


@pytest.mark.parametrize(
    ("part", "about"),
    [
        ("😀 {cra", "crabs: a definition, giving a number: count(hand, crab)"),
        ("move fou", "found: a card"),
        ("count(ha", "hand: a zone for each player, visible to owner"),
        ("hand, cr", "crab: a kind of card: Pinches."),
        ("crabs: cou", "count(LIST)"),
        ("      tim", "The most turns to take"),
        ("- mov", "move CARDS to ZONE"),
    ],
)
async def test_hover(client, tmp_path, part, about):
    await open_file(client, tmp_path / "game.yaml", GAME)
    hover = await client.text_document_hover_async(lsp.HoverParams(**at(tmp_path / "game.yaml", GAME, part)))
    assert hover.contents.value.startswith(about)


@pytest.mark.parametrize(
    ("use", "declared"), [("😀 {cra", "define:\n  crabs"), ("move fou", "choose: found"), ("run tu", "1\n  turn")]
)
async def test_definition(client, tmp_path, use, declared):
    path = tmp_path / "game.yaml"
    await open_file(client, path, GAME)
    found = await client.text_document_definition_async(lsp.DefinitionParams(**at(path, GAME, use)))
    assert (found.uri, found.range.end) == (path.as_uri(), end_of(GAME, declared))


@pytest.mark.parametrize("use", ["extends: sea", "count(de"])
async def test_definition_in_a_shipped_base(client, tmp_path, use):
    path, text = tmp_path / "quick.yaml", "extends: seasalt\ndefine:\n  left_over: count(deck)\n"
    await open_file(client, path, text)
    found = await client.text_document_definition_async(lsp.DefinitionParams(**at(path, text, use)))
    assert found.uri.endswith("/games/seasalt.yaml")


@pytest.mark.parametrize("is_open", [False, True])
async def test_a_place_in_a_base_is_counted_in_that_files_own_text(client, tmp_path, is_open):
    base = GAME.replace("  crabs: count(hand, crab)", "  {cafe\u0301: 1, crabs: cafe\u0301}")
    path, text = tmp_path / "variant.yaml", "extends: game\ndefine:\n  more: crabs + 1\n"
    (tmp_path / "game.yaml").write_text(GAME if is_open else base, encoding="utf-8-sig")
    if is_open:
        await open_file(client, tmp_path / "game.yaml", base)
    await open_file(client, path, text)
    found = await client.text_document_definition_async(lsp.DefinitionParams(**at(path, text, "more: cr")))
    assert found.range.end == end_of(base, "1, crabs")


@pytest.mark.parametrize(
    ("example", "marked", "message"),
    [
        ("{given: {p1.hand: [carb]}, expect: true}", "[carb", "did you mean `crab`"),
        ("{expect: p1.crbas == 0}", "crbas", "did you mean `crabs`"),
        ("{moves: [p3: crab]}", "p3", "there is no p3"),
        ("{options: {gaol: 1}, expect: true}", "gaol", "unknown option"),
    ],
)
async def test_a_mistake_in_an_example(client, tmp_path, example, marked, message):
    text = f"{GAME}examples:\n  - {example.replace('{', '{name: one, ', 1)}\n"
    (found,) = await open_file(client, tmp_path / "game.yaml", text)
    assert (found.range.end, message in found.message) == (end_of(text, marked), True)


async def test_a_file_of_examples_has_its_shape_checked(client, tmp_path):
    text = "examples:\n  - name: one\n    expect: over\n    movse: [stop]\n"
    (found,) = await open_file(client, tmp_path / "more.yaml", text)
    assert (found.range.end, "did you mean `moves`" in found.message) == (end_of(text, "movse"), True)
    assert await open_file(client, tmp_path / "api.yaml", "title: Not a game\n" + text) == ()
