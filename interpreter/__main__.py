"""`python -m interpreter` is `rules-run`."""

from interpreter.cli import main

if __name__ == "__main__":
    main(prog_name="rules-run")
