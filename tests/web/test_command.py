import json
import re
import signal
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from click.testing import CliRunner

from interpreter.cli import main


def test_serve_prints_links_and_stops_quietly_on_ctrl_c():
    words = ["serve", "amul", "--human", "1,3", "--bots", "random,greedy", "--port", "0", "--no-browser"]
    # A shell leaves SIGINT ignored in a background job.
    start = "import signal; signal.signal(2, signal.default_int_handler); from interpreter.cli import main; main()"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", start, *words], text=True, **pipes) as process:
        try:
            printed = "".join(process.stdout.readline() for _ in range(4))
            links = dict(re.findall(r"(\w+) +(http://127\.0\.0\.1:\d+/t/[\w-]{22}/)", printed))
            assert list(links) == ["designer", "p1", "p3"]
            shown = json.load(build_opener(ProxyHandler({})).open(links["p3"] + "state", timeout=30))
            assert (shown["view"]["seat"], shown["seats"]) == (2, ["person", "random", "person", "greedy"])
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=30)[1], process.returncode) == ("", 0)
        finally:
            process.kill()


@pytest.mark.parametrize(
    "words, message",
    [(["--human", "3"], "not a seat"), (["--bots", "gredy"], "greedy"), (["--host", "a b"], "not an address")],
)
def test_wrong_usage(words, message):
    result = CliRunner().invoke(main, ["serve", "kuhn", "--no-browser", *words])
    assert (result.exit_code, message in result.output) == (2, True)


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = CliRunner().invoke(main, ["serve", "kuhn", "--no-browser", "--port", str(port)])
    assert result.exit_code == 1
    assert f"cannot listen on 127.0.0.1, port {port}: address already in use" in result.output


def test_a_table_for_other_devices_prints_their_links_and_answers_to_its_addresses(serve, duel):
    served = serve(duel, "--human", "all", "--seat", 2, "--host", "0.0.0.0", "--port", 0)
    address = served.designer.look()["designer"]["address"]
    assert "127.0.0.1" not in address and "0.0.0.0" not in address
    assert [line.split()[0] for line in served.lines if address in line] == ["p1", "p2", "invite"]
    assert served.designer.look()["view"]["seat"] == 1
    ann = served.links["invite"].join(0, "Ann")
    for name, is_allowed in [(address.removeprefix("http://"), True), ("192.0.2.7:80", True), ("other.example", False)]:
        headers = {"Host": name, "Origin": f"http://{name}"}
        assert ann.request("GET", "state", headers=headers)[0] == (200 if is_allowed else 403)
        upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
        upgrade["Sec-WebSocket-Key"] = "A" * 22 + "=="
        assert ann.request("GET", "live", headers=headers | upgrade)[0] == (101 if is_allowed else 403)
