"""A network between a phone and the server, which can fail as real ones do."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, server):
        self._to = ("127.0.0.1", server.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._ends, self._mute, self._is_up = [], set(), True
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self._listener.accept()
                if not self._is_up:
                    phone.close()
                    continue
                server = socket.create_connection(self._to)
                self._ends += [phone, server]
                for pair in ((phone, server), (server, phone)):
                    threading.Thread(target=self._pump, args=pair, daemon=True).start()

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if source not in self._mute:
                    sink.sendall(data)
            if source not in self._mute:
                sink.shutdown(socket.SHUT_WR)

    def fall_silent(self):
        """What is open carries nothing more, and is never closed. New connections work."""
        self._mute.update(self._ends)

    def lose_replies(self):
        self._mute.update(self._ends[1::2])

    def go_down(self):
        self._is_up = False
        for end in self._ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def come_up(self):
        self._is_up = True

    def close(self):
        self.go_down()
        for each in (self._listener, *self._ends):
            each.close()
