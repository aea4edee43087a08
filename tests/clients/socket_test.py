"""Inputs and updates over one WebSocket."""

import pytest
from websocket import WebSocketBadStatusException

from program import library_run
from scenes import DUEL, crowd, push, with_commands
from web_socket import Socket

TOKEN = "the-sockets-token"


def test_inputs_and_updates_share_a_socket_and_give_the_librarys_hash(serve, tmp_path):
    server = serve("--log-level", "debug", variables={"FORETICK_TOKEN": TOKEN})
    socket = Socket(f"{server.url}/socket")
    socket.send(token=TOKEN)
    socket.call("CreateWorld", world="w", scene=crowd(20), tick=30)
    socket.send(id=1, call="Watch", message={"world": "w"})
    socket.send(id=2, call="SubmitStream")
    assert socket.next_of(1)["message"]["tick"] == "30"

    late = [push(3, 5, count, tick=20 + count) for count in range(3)]
    for command in late:
        socket.send(id=2, message={"world": "w", "commands": [command]})
        assert socket.next_of(2)["message"]["receipts"][0]["tick"] == str(command["tick"])
        assert socket.next_of(1)["message"]["corrected"]

    expected = library_run(tmp_path, with_commands(crowd(20), *late), 60)["hash"]
    assert socket.call("Step", world="w", ticks=30)["message"]["hash"] == expected
    assert socket.next_of(1)["message"]["tick"] == "60"

    assert server.stop() == 0
    assert [socket.next_of(each)["error"]["code"] for each in (1, 2)] == ["unavailable"] * 2
    assert TOKEN not in server.log()


def test_its_streams_count_against_the_limit_until_they_are_cancelled(serve):
    socket = Socket(f"{serve('--max-streams', '1').url}/socket")
    socket.call("CreateWorld", world="w", scene=DUEL)

    def watch(call_id):
        socket.send(id=call_id, call="Watch", message={"world": "w"})
        return socket.next_of(call_id)

    assert "message" in watch(1)
    assert watch(2)["error"]["code"] == "resource_exhausted"
    socket.send(id=1, cancel=True)
    assert socket.next_of(1)["error"]["code"] == "canceled"
    assert "message" in watch(2)


def test_another_sites_page_cannot_open_one(server):
    with pytest.raises(WebSocketBadStatusException) as refusal:
        Socket(f"{server.url}/socket", origin="https://other.example")
    assert refusal.value.status_code == 403
