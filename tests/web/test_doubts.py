"""The table says when the deck may be wrong."""

import subprocess
import sys

from tests.dsl.reading.sample import Sample

SHEET = "Name,Anzahl\nGull,8\nNet,4\n"


def test_the_designer_sees_a_doubt_until_it_is_settled(host, visit, tmp_path):
    from playwright.sync_api import expect

    sample = Sample(tmp_path, SHEET)
    notice = visit(host(sample.path, "person random").designer).locator(".notice.warning")
    expect(notice).to_contain_text("The deck may be wrong")
    expect(notice).to_contain_text("the column `Anzahl`")
    assert sample.follow(0).deck == {"gull": 8, "net": 4}
    expect(notice).to_have_count(0)


def test_serve_says_it_at_the_start_and_when_a_saved_sheet_raises_another(tmp_path):
    command = [
        sys.executable,
        "-m",
        "interpreter",
        "serve",
        Sample(tmp_path, SHEET).path,
        "--port",
        "0",
        "--no-browser",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            process.stdout.readline()
            (tmp_path / "deck.csv").write_text(SHEET.replace("Anzahl", "Menge"))
            warnings = (line for line in process.stderr if "warning:" in line)
            assert ["`Anzahl`" in next(warnings), "`Menge`" in next(warnings)] == [True, True]
        finally:
            process.kill()
