"""More connections and streams than a server could give a thread each."""

import resource
import socket
import struct
from contextlib import ExitStack
from pathlib import Path

import pytest

from curl import CALLS, curl
from program import PATIENCE
from scenes import DUEL
from web_socket import Socket


@pytest.fixture
def connect_to():
    """Opens sockets, which last as long as the test."""
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with ExitStack() as stack:

        def connect(address):
            host, port = address.split(":")
            return stack.enter_context(socket.create_connection((host, int(port)), PATIENCE))

        yield connect


def threads_of(server):
    return len(list(Path(f"/proc/{server.process.pid}/task").iterdir()))


@pytest.mark.parametrize("limit", [[], ["--max-connections", "1024"], ["--max-connections", "9"]])
def test_health_is_answered_past_1100_idle_connections(serve, connect_to, limit):
    server = serve("--request-timeout-ms", "600000", *limit)
    before = threads_of(server)
    for _ in range(1100):
        connect_to(server.http)

    assert curl(f"{server.url}/healthz").status == 200
    assert threads_of(server) <= before + 5


def test_streams_that_wait_have_no_threads(server, connect_to):
    server.client.CreateWorld(world="w", scene=DUEL)
    before = threads_of(server)
    request = b'{"world": "w"}'
    post = (
        f"POST /{CALLS}/Watch HTTP/1.1\r\nHost: localhost\r\n"
        f"Content-Type: application/connect+json\r\nContent-Length: {5 + len(request)}\r\n\r\n"
    ).encode()
    web_socket = Socket(f"{server.url}/socket")

    def read_until(stream, text):
        while text not in (line := stream.readline()):
            assert line

    # Each has its first update before the next is opened, so only those that wait can add up.
    over_grpc, over_http = [], []
    for number in range(334):
        over_grpc.append(server.client.Watch(world="w"))
        next(over_grpc[-1])
        over_http.append(connect_to(server.http).makefile("rwb"))
        over_http[-1].write(post + struct.pack(">BI", 0, len(request)) + request)
        over_http[-1].flush()
        read_until(over_http[-1], b"entities")
        web_socket.send(id=number, call="Watch", message={"world": "w"})
        web_socket.next_of(number)
    assert server.metric("foretick_streams") == 1002
    assert threads_of(server) < before + 20

    server.client.Step(world="w", ticks=7)
    for number in range(334):
        assert next(over_grpc[number]).tick == 7
        read_until(over_http[number], b'"tick":"7"')
        assert web_socket.next_of(number)["message"]["tick"] == "7"
