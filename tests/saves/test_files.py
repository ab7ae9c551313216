import os
import sys
import types

import pytest

from interpreter import SetupError, load
from interpreter.saves.files import Output


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def game(folder):
    (folder / "top.yaml").write_text("extends: kuhn\nname: Mine\ncards: {jack: {image: art/jack.png}}\n")
    (folder / "art").mkdir()
    (folder / "art" / "jack.png").write_bytes(b"picture")
    return load("top.yaml")


@pytest.mark.parametrize("content", ["é\n", "é\n".encode(), ["é", "\n"], [b"\xc3", b"\xa9\n"]])
def test_text_and_bytes_whole_or_in_pieces(folder, content):
    Output("out").write(content)
    assert [(found.name, found.read_bytes()) for found in folder.iterdir()] == [("out", b"\xc3\xa9\n")]


def test_checking_leaves_nothing_and_writing_makes_the_folders(folder):
    output = Output("a/b/out", parents=True)
    assert not any(folder.iterdir())
    output.write("x")
    assert (folder / "a/b/out").read_text() == "x"


@pytest.mark.parametrize("name", ["top.yaml", "art/../top.yaml", "missing/../top.yaml", "art/jack.png", "kuhn.yaml"])
def test_a_games_files_are_refused_and_so_is_one_that_would_hide_its_base(game, name):
    with pytest.raises(SetupError, match="Mine"):
        Output(name, game)


def test_imported_code_is_refused(folder, monkeypatch):
    (folder / "mine.py").write_text("")
    monkeypatch.setitem(sys.modules, "mine", module := types.ModuleType("mine"))
    module.__file__ = str(folder / "mine.py")
    with pytest.raises(SetupError, match="Python code"):
        Output("mine.py")


def test_a_link_made_during_the_work_is_noticed(game, folder):
    output = Output("out", game)
    (folder / "out").symlink_to("top.yaml")
    with pytest.raises(SetupError, match=r"writing out would overwrite a file that Mine is read from \(top.yaml\)"):
        output.write("x")


@pytest.mark.parametrize("name", ["missing/out", "art", "new/", "top.yaml/out", "loop", "x" * 300])
def test_what_cannot_be_written_is_named_before_the_work(game, folder, name):
    (folder / "loop").symlink_to("loop")
    with pytest.raises(OSError) as caught:
        Output(name)
    assert caught.value.filename == name


def test_a_read_only_file_is_not_replaced(folder, monkeypatch):
    (folder / "out").touch(0o444)
    if os.access("out", os.W_OK):  # The superuser may write anything.
        monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(PermissionError):
        Output("out")


def test_content_that_fails_halfway_leaves_the_old_file_and_nothing_else(folder):
    def pieces():
        yield "new"
        raise OSError(28, "No space left on device")

    (folder / "out").write_text("old")
    with pytest.raises(OSError, match="No space left on device: 'out'"):
        Output("out").write(pieces())
    assert [(found.name, found.read_text()) for found in folder.iterdir()] == [("out", "old")]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")  # noqa: PTH110
def test_a_device_is_named_too():
    with pytest.raises(OSError, match="/dev/full"):
        Output("/dev/full").write("x")
