"""Starts the `rules-run` command. It lies outside the packages so that it runs before their imports."""

import signal


def main() -> None:
    # While Python imports, and again while it shuts down, Ctrl-C has nothing to save and would print a traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from interpreter.cli import main as command

    command(prog_name="rules-run")
