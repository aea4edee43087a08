"""Calls over a WebSocket, through websocket-client."""

import json

import websocket

from program import PATIENCE


class Socket:
    def __init__(self, url, **options):
        self.connection = websocket.create_connection(
            url.replace("http", "ws", 1), timeout=PATIENCE, **options
        )
        self.unread = []

    def send(self, **frame):
        self.connection.send(json.dumps(frame))

    def next_of(self, call_id):
        """The next frame about that call."""
        while not (found := [frame for frame in self.unread if frame.get("id") == call_id]):
            self.unread.append(json.loads(self.connection.recv()))
        self.unread.remove(found[0])
        return found[0]

    def call(self, method, **request):
        self.send(id=0, call=method, message=request)
        return self.next_of(0)
