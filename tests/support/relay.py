"""A loopback relay that cuts a connection after a chosen number of bytes."""

import socket
import threading
from contextlib import suppress


class Relay:
    """Passes connections on to a port of this machine."""

    def __init__(self, port):
        self._target = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._left = {}
        self._sockets = []
        self._stay_down = False
        self.port = self._listener.getsockname()[1]
        self.cuts = 0
        self.passed = {"request": 0, "reply": 0}
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _drop(self._listener, *self._sockets)

    def cut(self, direction, after, *, stay_down=False):
        """Cut once, when `after` more bytes of `request` or `reply` have passed and more come."""
        self._left, self._stay_down = {direction: after}, stay_down

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._target))
                self._sockets += [near, far]
                for args in ((near, far, "request"), (far, near, "reply")):
                    threading.Thread(target=self._pump, args=args, daemon=True).start()

    def _pump(self, source, sink, direction):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(1 << 16):
                left = self._left.get(direction)
                if left is not None and len(data) > left:
                    self._left, self.cuts = {}, self.cuts + 1
                    if self._stay_down:
                        _drop(self._listener)
                    sink.sendall(data[:left])
                    break
                if left is not None:
                    self._left[direction] = left - len(data)
                self.passed[direction] += len(data)
                sink.sendall(data)
        _drop(source, sink)


def _drop(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()
