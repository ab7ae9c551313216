"""The language server: diagnostics, completion, hover and go-to-definition for rules files."""


def serve() -> None:
    """Speaks the Language Server Protocol on standard input and output until the editor hangs up."""
    from interpreter.lsp.server import create_server

    create_server().start_io()
