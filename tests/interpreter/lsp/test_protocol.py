"""Whole conversations, from `initialize` to `exit`."""

import json
import re
import subprocess
import sys

import pytest


def converse(*messages, capabilities=None):
    start = {"id": 0, "method": "initialize", "params": {"processId": None, "capabilities": capabilities or {}}}
    bodies = [json.dumps({"jsonrpc": "2.0", **message}).encode() for message in (start, *messages)]
    written = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    result = subprocess.run([sys.executable, "-m", "interpreter", "lsp"], input=written, capture_output=True)
    assert result.stderr == b""
    return result.returncode, [
        json.loads(body) for body in re.split(rb"(?s)Content-Length.*?\r\n\r\n", result.stdout)[1:]
    ]


@pytest.mark.parametrize(("before", "status"), [([{"id": 1, "method": "shutdown"}], 0), ([], 1)])
def test_the_exit_status_says_whether_shutdown_came_first(before, status):
    assert converse(*before, {"method": "exit"})[0] == status


def test_columns_are_in_the_encoding_that_the_editor_asked_for():
    text = 'extends: kuhn\nphases:\n  game: [{say: "😀e\u0301 {nothing}"}]\n'
    opened = {"textDocument": {"uri": "untitled:1", "languageId": "yaml", "version": 1, "text": text}}
    _, (greeting, published) = converse(
        {"method": "textDocument/didOpen", "params": opened}, capabilities={"general": {"positionEncodings": ["utf-8"]}}
    )
    assert greeting["result"]["capabilities"]["positionEncoding"] == "utf-8"
    place = next(each["range"] for each in published["params"]["diagnostics"] if "`nothing`" in each["message"])
    assert text.split("\n")[2].encode()[place["start"]["character"] : place["end"]["character"]] == b"nothing"
