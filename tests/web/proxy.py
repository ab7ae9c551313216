"""An HTTPS proxy on loopback, in front of a table on loopback."""

import contextlib
import re
import selectors
import socket
import socketserver
import ssl
import threading

import trustme


class Proxy(socketserver.ThreadingTCPServer):
    """Without `sockets` it acts as a bare nginx does: it puts in a Host of its own, and drops the Upgrade header."""

    daemon_threads = True

    def __init__(self, name, sockets):
        super().__init__(("127.0.0.1", 0), Relay)
        self.port, self.sockets, self.target, self.polls = self.server_address[1], sockets, None, 0
        self.address = f"https://{name}:{self.port}"
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        trustme.CA().issue_cert(name).configure_cert(self.tls)
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)

    def passed_on(self, data):
        self.polls += b"wait=1" in data
        if self.sockets:
            return data
        data = re.sub(rb"\r\nHost: [^\r]*", b"\r\nHost: 127.0.0.1:%d" % self.target, data)
        return re.sub(rb"\r\nUpgrade: [^\r]*", b"", data)


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with (
            contextlib.suppress(OSError),
            self.server.tls.wrap_socket(self.request, server_side=True) as browser,
            socket.create_connection(("127.0.0.1", self.server.target)) as table,
            selectors.DefaultSelector() as selector,
        ):
            for end in (browser, table):
                selector.register(end, selectors.EVENT_READ)
            while True:
                for ready, _ in selector.select():
                    if not (data := ready.fileobj.recv(1 << 16)):
                        return
                    if ready.fileobj is browser:
                        table.sendall(self.server.passed_on(data))
                    else:
                        browser.sendall(data)
