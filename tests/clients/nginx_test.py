"""examples/nginx.conf in front of two servers, and moving a world between them."""

import json
import os
import queue
import shutil
import socket
import struct
import subprocess
import sys

import pytest
from grpc import RpcError, StatusCode

from curl import CALLS, curl, post
from program import PATIENCE, SOURCE, connect, eventually, library_run, output_of, refusal_of
from scenes import DUEL, NO_WINDOW, convoy, crowd, push, with_commands
from web_socket import Socket

SEARCH_PATH = f"{os.environ['PATH']}:/usr/sbin:{SOURCE}/build/nginx/usr/sbin"
NAMES = [f"match-{number}" for number in range(12)]
URL = "http://localhost"
SITE = "https://game.example"


class Proxy:
    """The example, with its addresses replaced. It listens on files, so no port can be taken."""

    def __init__(self, folder, a, b):
        self.folder, self.servers = folder, {"a": a, "b": b}
        self.grpc = f"unix:{folder}/grpc"
        self.curl_options = ["--unix-socket", folder / "http"]
        self.file = folder / "nginx.conf"
        self.file.write_text((SOURCE / "examples/nginx.conf").read_text())
        self.edit("127.0.0.1:50050", self.grpc)
        self.edit("127.0.0.1:8000", f"unix:{folder}/http")
        self.edit("127.0.0.1:50051", a.grpc)
        self.edit("127.0.0.1:8081", a.http)
        self.edit("127.0.0.1:50052", b.grpc)
        self.edit("127.0.0.1:8082", b.http)

        nginx = shutil.which("nginx", path=SEARCH_PATH)
        assert nginx, "nginx is missing: `./dev test` fetches it"
        self.command = [nginx, "-p", folder, "-e", "stderr", "-c", self.file]
        self.process = subprocess.Popen([*self.command, "-g", "daemon off;"])
        eventually(lambda: (folder / "nginx.pid").exists() or self.process.poll() is not None)

    def edit(self, old, new):
        text = self.file.read_text()
        assert f"{old};" in text or f"{old} " in text
        self.file.write_text(text.replace(f"{old};", f"{new};").replace(f"{old} ", f"{new} "))

    def client(self, world):
        return connect(self.grpc, [("foretick-world", world)] if world else [])

    def client_that_finds(self, world):
        """For a while after a reload, a worker with the old routes may take the connection."""
        client = self.client(world)
        try:
            client.GetWorld(world=world)
        except RpcError:
            return None
        return client

    def post(self, world, method, request):
        return post(URL, method, request, *self.curl_options, "-H", f"Foretick-World: {world}")

    def worlds_of(self, name):
        return {each.world for each in self.servers[name].client.ListWorlds().worlds}


@pytest.fixture
def proxy(serve, tmp_path_factory):
    servers = [serve("--allow-origin", SITE) for _ in "ab"]
    proxy = Proxy(tmp_path_factory.mktemp("nginx"), *servers)
    yield proxy
    proxy.process.terminate()
    proxy.process.wait(PATIENCE)


def test_worlds_are_spread_and_both_protocols_find_them(proxy):
    for name in NAMES:
        proxy.client(name).CreateWorld(world=name, scene=DUEL)
        assert proxy.post(name, "Step", {"world": name}).json()["tick"] == "1"

    assert 0 < len(proxy.worlds_of("a")) < len(NAMES)
    assert sorted([*proxy.worlds_of("a"), *proxy.worlds_of("b")]) == sorted(NAMES)


def test_a_call_that_names_no_world_is_told_so(proxy):
    refusal = refusal_of(lambda: proxy.client("").CreateWorld(world="w", scene=DUEL))
    assert refusal.code() == StatusCode.INVALID_ARGUMENT
    assert "foretick-world" in refusal.details()

    reply = proxy.post("", "CreateWorld", {"world": "w", "scene": DUEL})
    assert (reply.status, reply.json()["code"]) == (400, "invalid_argument")
    assert proxy.worlds_of("a") == proxy.worlds_of("b") == set()


def test_its_refusals_have_the_forms_that_the_specifications_give(proxy):
    # Both put the status of a stream behind HTTP's 200: gRPC in trailers, Connect in an envelope.
    empty = proxy.folder / "empty"
    empty.write_bytes(bytes(5))
    command = ["curl", "-qsS", "-o", proxy.folder / "out", "-D", "-", f"{URL}/{CALLS}/Watch"]

    # No body: nginx may answer before one has come and then reset the stream, as HTTP/2 allows,
    # which curl takes for an error.
    grpc = ["-X", "POST", "--http2-prior-knowledge", "--unix-socket", proxy.folder / "grpc"]
    reply = output_of(*command, *grpc, "-H", "Content-Type: application/grpc")
    head, trailers = reply.split("\n\n")
    assert head.startswith("HTTP/2 200")
    assert "content-type: application/grpc" in head
    assert "grpc-status: 3" in trailers

    request = ["--data-binary", f"@{empty}", "-H", "Content-Type: application/connect+proto"]
    head = output_of(*command, *proxy.curl_options, *request)
    body = (proxy.folder / "out").read_bytes()
    assert head.startswith("HTTP/1.1 200")
    assert body[:5] == struct.pack(">BI", 2, len(body) - 5)
    assert json.loads(body[5:])["error"]["code"] == "invalid_argument"


def test_one_client_may_have_more_streams_than_nginx_allows_by_default(proxy):
    client = proxy.client("w")
    client.CreateWorld(world="w", scene=DUEL)
    watchers = [client.Watch(world="w") for _ in range(200)]
    assert [len(next(updates).entities) for updates in watchers] == [2] * 200


def test_a_websocket_goes_to_the_server_of_the_world_in_its_url(proxy):
    for name in NAMES:
        proxy.client(name).CreateWorld(world=name, scene=DUEL)
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(f"{proxy.folder}/http")
            web_socket = Socket(f"{URL}/socket?world={name}", socket=connection)
            assert web_socket.call("Step", world=name)["message"]["tick"] == "1"
    assert curl(f"{URL}/socket", *proxy.curl_options).status == 400


def test_a_listed_sites_page_may_send_the_header(proxy):
    options = [*proxy.curl_options, "-X", "OPTIONS", "-H", f"Origin: {SITE}"]
    headers = curl(f"{URL}/{CALLS}/Step", *options).headers
    assert headers["access-control-allow-origin"] == SITE
    assert "foretick-world" in headers["access-control-allow-headers"].lower()


def test_grpc_streams_pass_a_message_at_a_time(proxy):
    client = proxy.client("w")
    client.CreateWorld(world="w", scene=DUEL)
    updates = client.Watch(world="w")
    batches = queue.Queue()
    replies = client.submit_stream(iter(batches.get, None))

    for count in range(3):
        assert next(updates).command_batches == count
        batches.put({"world": "w", "commands": [push(1, 0, 1, tick=count)]})
        assert next(replies).receipts[0].tick == count
    batches.put(None)
    assert list(replies) == []


def test_an_http_watch_passes_a_message_at_a_time(proxy):
    client = proxy.client("w")
    client.CreateWorld(world="w", scene=DUEL)
    request = b'{"world": "w"}'
    (proxy.folder / "watch").write_bytes(struct.pack(">BI", 0, len(request)) + request)
    command = ["curl", "-qsN", "--max-time", str(PATIENCE), *proxy.curl_options]
    command += ["-H", "Content-Type: application/connect+json", "-H", "Foretick-World: w"]
    command += ["--data-binary", f"@{proxy.folder}/watch", f"{URL}/{CALLS}/Watch"]

    with subprocess.Popen(command, stdout=subprocess.PIPE) as watch:

        def next_message():
            return json.loads(watch.stdout.read(struct.unpack(">BI", watch.stdout.read(5))[1]))

        assert len(next_message()["entities"]) == 2
        client.Step(world="w")
        assert next_message()["tick"] == "1"
        client.DeleteWorld(world="w")
        assert next_message()["error"]["code"] == "not_found"


def test_a_request_may_be_larger_than_nginx_allows_by_default(proxy):
    request = {"world": "w", "scene": convoy(30_000), "window": NO_WINDOW}
    created = proxy.client("w").CreateWorld(**request)
    assert proxy.post("v", "CreateWorld", request | {"world": "v"}).json()["hash"] == created.hash


def test_simulations_are_shared_out_and_outlive_a_server(proxy, tmp_path):
    expected = library_run(tmp_path, DUEL, 60)["hash"]

    def simulate_a_few():
        for _ in range(6):
            assert proxy.client("").Simulate(scene=DUEL, ms=1000).hash == expected
            reply = proxy.post("", "Simulate", {"scene": DUEL, "ms": 1000})
            assert reply.json()["hash"] == expected

    simulate_a_few()
    for server in proxy.servers.values():
        for protocol in ("grpc", "connect"):
            labels = f'code="ok",method="Simulate",protocol="{protocol}"'
            assert server.metric(f"foretick_calls_total{{{labels}}}")

    proxy.servers["a"].stop()
    simulate_a_few()


def test_a_stopped_servers_worlds_go_nowhere_else(proxy):
    for name in NAMES:
        proxy.client(name).CreateWorld(world=name, scene=DUEL)
    name = min(proxy.worlds_of("a"))
    proxy.servers["a"].stop()

    refusal = refusal_of(lambda: proxy.client(name).CreateWorld(world=name, scene=DUEL))
    assert refusal.code() == StatusCode.UNAVAILABLE
    assert proxy.post(name, "CreateWorld", {"world": name, "scene": DUEL}).status == 502


def test_a_world_moves_with_its_past_while_commands_keep_coming(proxy, tmp_path):
    client = proxy.client("final")
    client.CreateWorld(world="final", scene=crowd(20), tick=30, window={"past_ms": 10_000})
    client.Run(world="final")
    old, new = ("a", "b") if proxy.worlds_of("a") else ("b", "a")

    move = [sys.executable, SOURCE / "examples/clients/move_world.py", "final"]
    filed = []
    with subprocess.Popen([*move, proxy.servers[old].grpc, proxy.servers[new].grpc]) as mover:
        # It may be gone by the time that it is seen not to run.
        source = proxy.servers[old].client
        eventually(lambda: not any(world.running for world in source.ListWorlds().worlds))
        commands = (push(1, 0, 1, tick=20, source=1, sequence=number) for number in range(20))
        for command in commands:
            batch = {"world": "final", "commands": [command]}
            filed += [command for reply in client.submit_stream([batch]) if reply.receipts]
    assert mover.returncode == 0
    assert (proxy.worlds_of(old), proxy.worlds_of(new)) == (set(), {"final"})

    proxy.edit("# ~^final$ b", f"~^final$ {new}")
    output_of(*proxy.command, "-s", "reload")
    eventually(lambda: proxy.post("final", "GetWorld", {"world": "final"}).status == 200)

    client = eventually(lambda: proxy.client_that_finds("final"))
    assert client.GetWorld(world="final").running
    tick = client.Pause(world="final").tick
    filed.append(push(2, 1, 0, tick=tick - 25))
    client.Submit(world="final", commands=filed[-1:])
    expected = library_run(tmp_path, with_commands(crowd(20), *filed), tick)
    assert client.GetWorld(world="final").hash == expected["hash"]
