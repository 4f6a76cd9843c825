"""A phone that costs the process under measurement next to nothing: two bare sockets."""

import json
import os
import re
import socket
import time

_MOMENT = re.compile(rb'data: {"serial":\d+,"now":([\d.]+)')


class SocketPhone:
    def __init__(self, address: str) -> None:
        origin, token = address.removeprefix("http://").split("/#")
        host, port = origin.split(":")
        self._address = host, int(port)
        self._headers = (
            f"HTTP/1.1\r\nHost: {origin}\r\nAuthorization: Bearer {token}\r\n"
            f"X-Phone: {os.urandom(16).hex()}\r\n"
        )
        self._lines = self._request(f"GET /api/views {self._headers}\r\n").makefile("rb", 2**15)
        self._posted: socket.socket | None = None
        self.read_until(0)

    def _request(self, text: str) -> socket.socket:
        connection = socket.socket()
        connection.connect(self._address)
        connection.sendall(text.encode())
        return connection

    def post(self, path: str, **fields: object) -> None:
        """As the page does, it asks for a receipt."""
        body = json.dumps(fields | {"sent": time.monotonic(), "id": os.urandom(8).hex()})
        length = f"Content-Length: {len(body)}\r\n"
        if self._posted:
            self._posted.close()
        self._posted = self._request(f"POST /api/{path} {self._headers}{length}\r\n{body}")

    def read_until(self, moment: float) -> None:
        """Returns with the first View that was sent after that moment of the table's clock."""
        for line in self._lines:
            if (found := _MOMENT.match(line)) and float(found[1]) > moment:
                self._message = line
                return
        raise ConnectionError("the stream has ended")

    @property
    def question(self) -> int:
        return json.loads(self._message.removeprefix(b"data: "))["question"]
