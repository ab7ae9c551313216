def test_players_and_options_reach_the_program(run, coins):
    plain, changed = run("lowered coins.yaml"), run("lowered coins.yaml --players 3 --set goal=5")
    assert (plain.exit_code, changed.exit_code) == (0, 0)
    assert plain.stdout.startswith("# Coins, for 2 players\n")
    assert changed.stdout.startswith("# Coins, for 3 players\n")
    assert "== 6" in plain.stdout
    assert "== 5" in changed.stdout
    assert "== 6" not in changed.stdout


def test_a_watchers_code_is_shown_on_request(run, coins):
    assert "watcher." not in run("lowered coins.yaml").stdout
    assert "watcher." in run("lowered coins.yaml --watched").stdout


def test_mistakes_are_reported_as_elsewhere(run, coins):
    assert run("lowered coins.yaml --players 9").exit_code == 2
    coins("empty(deck)", "empty(dekc)")
    result = run("lowered coins.yaml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "did you mean `deck`?" in result.stderr
