"""A proxy on loopback that can swallow traffic without closing a socket, as bad Wi-Fi does."""

import socket
from contextlib import suppress
from threading import Thread


class Relay:
    def __init__(self, server):
        self.swallows = set()
        """`requests`, `answers` or both."""
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = [self._listener]
        self.gm_link = server.gm_link.replace(f":{server.port}/", f":{self._listener.getsockname()[1]}/")
        Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser = self._listener.accept()[0]
                table = socket.create_connection(("127.0.0.1", self._server.port))
                self._sockets += [browser, table]
                Thread(target=self._pass_on, args=(browser, table, "requests"), daemon=True).start()
                Thread(target=self._pass_on, args=(table, browser, "answers"), daemon=True).start()

    def _pass_on(self, source, sink, what):
        """A connection that has lost some bytes passes no more, but stays open."""
        broken = False
        with suppress(OSError):
            while data := source.recv(65536):
                broken = broken or what in self.swallows
                if not broken:
                    sink.sendall(data)
            if not broken and not self.swallows:
                sink.shutdown(socket.SHUT_WR)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for each in self._sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
