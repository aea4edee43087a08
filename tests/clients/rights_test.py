"""What a player may command, what it may see, and its limits."""

import gzip
import re
import threading
import time
from functools import partial

import grpc
import pytest
from foretick.v1 import command_pb2
from grpc import StatusCode
from websocket import ABNF

from curl import CALLS, curl, post
from players import CARTS, OPERATOR, Game, throttle
from program import eventually, refusal_of
from scenes import crowd
from web_socket import Socket


@pytest.fixture
def game(serve):
    """At tick 30, and its kept past starts at 15."""
    game = Game(serve)
    game.operator.CreateWorld(world="w", scene=CARTS)
    game.operator.Step(world="w", ticks=30)
    return game


def expect_refusal(call, code, words):
    refusal = refusal_of(call)
    assert refusal.code() == code, refusal.details()
    assert words in refusal.details()


def code_of(call):
    try:
        call()
    except grpc.RpcError as refusal:
        return refusal.code()
    return StatusCode.OK


def submit(player, *commands, **fields):
    return lambda: player.Submit(world="w", commands=commands, **fields)


def test_of_every_action_only_the_granted_are_taken(game):
    player = game.player(1, actions=["walk", "destroy"])
    codes = {}
    for number, action in enumerate(command_pb2.Command.DESCRIPTOR.oneofs_by_name["action"].fields):
        target = {"id": 1} if "id" in action.message_type.fields_by_name else {}
        command = {"tick": 40, "source": 1, "sequence": number, action.name: target}
        codes[action.name] = code_of(submit(player, command))
    taken = dict.fromkeys(["walk", "destroy", "withdraw"], StatusCode.OK)
    assert codes == dict.fromkeys(codes, StatusCode.PERMISSION_DENIED) | taken


def test_no_granted_action_reaches_another_entity(game):
    actions = command_pb2.Command.DESCRIPTOR.oneofs_by_name["action"].fields
    names = {each.name for each in actions if "id" in each.message_type.fields_by_name}
    assert {each.name for each in actions} - names == {"withdraw", "blast", "set_gravity"}

    names -= {"add_joint", "remove_joint", "set_joint"}
    player = game.player(1, actions=sorted(names))
    for name in names:
        call = submit(player, {"source": 1, "sequence": 0, name: {"id": 2}})
        expect_refusal(call, StatusCode.PERMISSION_DENIED, "does not grant entity 2")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (throttle(2, 31), "commands[1].source: the token is for source 1"),
        (throttle(1, 31, source=0), "the token is for source 1, not 0"),
        (throttle(2, 31, source=1), "set_input.id: the token does not grant entity 2"),
        ({"tick": 31, "source": 2, "sequence": 31, "revision": 1, "withdraw": {}}, "source"),
        ({"source": 1, "sequence": 1, "spawn": {"id": 2}}, "spawn.id"),
        (throttle(1, 31, revision=2**32 - 1), "revision"),
    ],
)
def test_a_batch_with_anothers_source_or_entity_is_refused_whole(game, command, words):
    player = game.player(1, actions=["set_input", "spawn"])
    expect_refusal(submit(player, throttle(1, 30), command), StatusCode.PERMISSION_DENIED, words)
    assert game.operator.Predict(world="w", ms=100).entities[0].position.x == 0


def test_a_refused_batch_leaves_a_stream_and_its_neighbours_alone(game):
    commands = [throttle(1, 30), throttle(2, 31), throttle(1, 5), throttle(1, 32)]
    replies = game.player(1).submit_stream({"world": "w", "commands": [each]} for each in commands)
    assert [reply.refusal.code for reply in replies] == [0, 7, 11, 0]


def test_a_stream_pays_once_for_each_batch_even_if_one_is_refused(game):
    commands = [throttle(1, 5), *(throttle(1, 30 + n) for n in range(17))]
    batches = [{"world": "w", "commands": [each]} for each in commands]
    batches.append({"world": "w", "commands": [throttle(1, 50 + n) for n in range(21)]})
    replies = game.player(1, max_rate=20).submit_stream(batches)
    assert [reply.refusal.code for reply in replies] == [11, *[0] * 17, 8]


def test_lateness_and_earliness_are_bounded(game):
    player = game.player(1, max_late_ms=100, max_early_ms=500)
    submit(player, throttle(1, 24), throttle(1, 60))()
    expect_refusal(submit(player, throttle(1, 23)), StatusCode.OUT_OF_RANGE, "max_late_ms")
    expect_refusal(submit(player, throttle(1, 61)), StatusCode.OUT_OF_RANGE, "max_early_ms")

    # Once it is too late to send, it can be repeated, but not changed or moved.
    game.operator.Step(world="w")
    assert submit(player, throttle(1, 24))().receipts[0].tick == 24
    revised = throttle(1, 24, value=2, revision=1)
    expect_refusal(submit(player, revised), StatusCode.OUT_OF_RANGE, "max_late_ms")
    expect_refusal(submit(player, revised | {"tick": 31}), StatusCode.OUT_OF_RANGE, "must stay 24")


def test_the_rate_is_shared_by_a_players_tokens_and_comes_back(game):
    first, second = game.player(1, max_rate=10), game.player(1, max_rate=10)
    burst = [throttle(1, 30 + n) for n in range(11)]
    expect_refusal(submit(first, *burst), StatusCode.RESOURCE_EXHAUSTED, "max_rate")

    start = time.monotonic()
    codes = [code_of(partial(player.GetJoints, world="w")) for player in [first, second] * 30]
    assert set(codes) <= {StatusCode.OK, StatusCode.RESOURCE_EXHAUSTED}
    assert 9 <= codes.count(StatusCode.OK) <= 10 + 10 * (time.monotonic() - start)

    submit(game.player(2, max_rate=10), *[throttle(2, 30 + n) for n in range(9)])()
    time.sleep(0.3)
    submit(first, burst[0])()


def test_streams_are_counted_until_they_end(game):
    player = game.player(1, max_streams=2)
    streams = [player.Watch(world="w"), player.Follow(world="w")]
    assert [next(stream).tick for stream in streams] == [30, 30]
    expect_refusal(player.Watch(world="w").next, StatusCode.RESOURCE_EXHAUSTED, "max_streams")
    other = game.player(2, max_streams=1)
    assert next(other.Watch(world="w")).tick == 30

    streams[0].cancel()
    eventually(lambda: code_of(player.Follow(world="w").next) == StatusCode.OK)


def test_calls_that_never_send_their_request_hold_up_only_their_player(game):
    over = threading.Event()

    def no_request():
        over.wait()
        yield from ()

    with grpc.insecure_channel(game.server.grpc) as channel:
        start = channel.stream_unary("/foretick.v1.WorldService/GetJoints").future
        token = [("authorization", f"Bearer {game.token(1)}")]
        calls = [start(no_request(), metadata=token) for _ in range(65)]
        try:
            eventually(lambda: any(call.done() for call in calls))
            [refused] = [call for call in calls if call.done()]
            assert "64 calls at once" in refused.details()
            game.player(2).GetJoints(world="w")
        finally:
            over.set()
    eventually(lambda: code_of(lambda: game.player(1).GetJoints(world="w")) == StatusCode.OK)


def test_replies_that_are_never_read_count_among_a_players_calls(game):
    game.operator.CreateWorld(world="large", scene=crowd(3000))

    def total(series):
        metrics = curl(f"{game.server.url}/metrics", "--oauth2-bearer", OPERATOR).text
        return sum(map(int, re.findall(rf"^{series} (\d+)$", metrics, re.MULTILINE)))

    token, sockets = game.token(1, world="large"), []
    for sent in (50, 100, 150):
        sockets.append(Socket(f"{game.server.url}/socket"))
        sockets[-1].send(token=token)
        for call_id in range(50):
            sockets[-1].send(id=call_id, call="GetEntities", message={"world": "large"})
        eventually(lambda sent=sent: total("foretick_calls_total.*GetEntities.*") == sent)

    eventually(lambda: 0 < total("foretick_open_calls") <= 64)


def test_a_stream_that_is_over_its_rate_is_slowed(game):
    batch = {"world": "w", "commands": [throttle(1, 30 + n) for n in range(11)]}
    start = time.monotonic()
    replies = game.player(1, max_rate=10).submit_stream([batch] * 4)
    assert [reply.refusal.code for reply in replies] == [8] * 4
    assert time.monotonic() - start >= 0.3


def test_a_large_request_is_refused(game):
    command = throttle(1, 30, set_input={"id": 1, "values": {"x" * 70_000: 1}})
    expect_refusal(submit(game.player(1), command), StatusCode.RESOURCE_EXHAUSTED, "64 KiB")

    # One that is far too large is not even decoded, or it would be found malformed.
    reply = post(game.server.url, "Submit", "[" * 2**21, "--oauth2-bearer", game.token(1))
    assert reply.json()["code"] == "resource_exhausted"


def test_a_request_that_unpacks_to_far_too_much_is_not_decoded(game, tmp_path):
    (tmp_path / "packed").write_bytes(gzip.compress(b"[" * 2**21))
    options = ["--json", f"@{tmp_path}/packed", "--header", "Content-Encoding: gzip"]
    for token, code in [(game.token(1), "resource_exhausted"), (OPERATOR, "invalid_argument")]:
        reply = curl(f"{game.server.url}/{CALLS}/Submit", *options, "--oauth2-bearer", token)
        assert reply.json()["code"] == code


def test_a_frame_that_is_far_too_large_closes_only_a_players_socket(game):
    player, operator = (Socket(f"{game.server.url}/socket") for _ in range(2))
    for socket, token in [(player, game.token(1)), (operator, OPERATOR)]:
        socket.send(token=token)
        socket.send(id=9, message={"world": "x" * 2**21})

    assert "error" not in operator.call("GetJoints", world="w")
    closing = player.connection.recv_frame()
    assert (closing.opcode, closing.data[:2]) == (ABNF.OPCODE_CLOSE, (1009).to_bytes(2, "big"))


def test_request_ids_are_each_players_own(game):
    first, second = game.player(1), game.player(2)
    submit(game.operator, throttle(1, 33, source=0), request_id="a")()
    assert submit(first, throttle(1, 31), request_id="a")().receipts[0].tick == 31
    assert submit(second, throttle(2, 32), request_id="a")().receipts[0].tick == 32

    game.operator.Step(world="w", ticks=100)
    assert submit(first, throttle(1, 31), request_id="a")().receipts[0].tick == 31


def test_no_question_reaches_past_the_foresight(game):
    plain, seer = game.player(1), game.player(1, foresight_ms=100)
    assert len(plain.GetEntities(world="w", ms=-100).entities) == 2
    assert len(seer.Predict(world="w", tick=36).entities) == 2

    beyond = [(plain, "GetEntities", 30), (plain, "GetJoints", 30)]
    beyond += [(seer, method, 36) for method in ["GetEntities", "Predict", "WhatIf", "Query"]]
    for player, method, last in beyond:
        for when in [{"tick": last + 1}, {"tick": last, "ms": 1}, {"ms": (last - 29) * 17}]:
            refusal = refusal_of(partial(getattr(player, method), world="w", **when))
            assert refusal.code() == StatusCode.PERMISSION_DENIED, (method, when)


def test_a_what_if_does_not_tell_what_changes_beyond_the_foresight(game):
    question = {"world": "w", "ms": 100, "plans": [{"commands": [throttle(1, 50)]}]}
    assert game.operator.WhatIf(**question).branches[0].changed == [1]
    assert game.player(1, foresight_ms=100).WhatIf(**question).branches[0].changed == []


def everything_seen_by(player):
    plan = {"commands": [throttle(1, 31, value=5)]}
    halt = {"commands": [throttle(1, 35, value=0)]}
    ray = {"ray": {"from": {"x": -50, "y": 10}, "to": {"x": 50, "y": 10}}}
    followed = next(player.Follow(world="w"))
    guess = throttle(2, 30, value=9)
    return [
        next(player.Watch(world="w")),
        followed,
        player.Predict(world="w", ms=500, events=True, path=True),
        player.WhatIf(world="w", ms=500, plans=[plan], ids=[1, 2]),
        player.WhatIf(world="w", ms=500, plans=[halt] * 8, ids=[1, 2], until={"rest": True}),
        player.Query(world="w", ms=500, questions=[ray]),
        player.GetJoints(world="w", ms=500),
        player.GetEntities(world="w"),
        player.GetEntities(world="w", ms=500),
        refusal_of(submit(player, guess)).details(),
        refusal_of(lambda: player.WhatIf(world="w", plans=[{"commands": [guess]}])).details(),
    ]


def test_anothers_pending_inputs_change_nothing_that_a_player_sees(game):
    player = game.player(1, foresight_ms=500)
    submit(player, throttle(1, 33))()
    before = everything_seen_by(player)
    assert before[2].entities[0].position.x == pytest.approx(27 / 60)

    submit(game.player(2), throttle(2, 30, value=3), throttle(2, 40, value=4))()
    assert game.operator.Predict(world="w", ms=500).entities[1].position.x > 1
    assert everything_seen_by(player) == before


def test_the_operators_pending_commands_show_only_in_a_snapshots_counters(game):
    player = game.player(1, foresight_ms=500)
    before = everything_seen_by(player)
    submit(
        game.operator,
        {"tick": 45, "blast": {"center": {"y": 5}, "radius": 20, "impulse": 9}},
        {"tick": 50, "add_joint": {"b": 2, "weld": {}}},
        {"tick": 55, "set_gravity": {"gravity": {"y": -10}}},
    )()
    assert game.operator.Predict(world="w", ms=500).entities[0].position.y < 0

    after = everything_seen_by(player)
    assert len(after[1].snapshot[0]) <= len(before[1].snapshot[0]) + 4
    after[1].snapshot[0] = before[1].snapshot[0]
    assert after == before


def test_streams_tell_of_anothers_input_when_it_has_acted_and_not_before(game):
    player, other = game.player(1), game.player(2)
    watched, followed = player.Watch(world="w"), player.Follow(world="w")
    assert [next(watched).tick, next(followed).tick] == [30, 30]

    submit(other, throttle(2, 31, value=6))()
    time.sleep(0.1)  # An update that told of it would now be on its way.
    game.operator.Step(world="w")
    assert (next(watched).tick, list(next(followed).commands)) == (31, [])

    game.operator.Step(world="w")
    assert next(watched).entities[1].velocity.x == 6
    assert [command.source for command in next(followed).commands] == [2]

    submit(other, throttle(2, 29, value=2))()
    assert next(watched).corrected
    assert next(followed).from_tick == 29
