"""Which calls a player's token opens, and for how long."""

import base64
import hashlib
import hmac
import json
import shutil
import signal
import time

import grpc
import pytest
from foretick.v1 import service_pb2
from grpc import StatusCode

from curl import curl, post
from players import CARTS, OPERATOR, Game, bearer, claims_of, throttle
from program import refusal_of
from stored_data import FOLDERS
from web_socket import Socket

METHODS = service_pb2.DESCRIPTOR.services_by_name["WorldService"].methods
OPEN = {"Submit", "SubmitStream", "Watch", "Follow", "GetEntities", "GetJoints"}
WITH_FORESIGHT = OPEN | {"Predict", "WhatIf", "Query"}
BY_NUMBER = {code.value[0]: code for code in StatusCode}


@pytest.fixture
def game(serve, tmp_path):
    game = Game(serve, "--data", tmp_path / "data", "--log-level", "debug")
    game.operator.CreateWorld(world="w", scene=CARTS)
    return game


def fields_for(method):
    return {"world": "w"} if "world" in method.input_type.fields_by_name else {}


def outcome_of(client, method):
    """Of a plain request about the world "w", up to its first reply."""
    try:
        if method.name == "SubmitStream":
            return BY_NUMBER[next(client.submit_stream([fields_for(method)])).refusal.code]
        reply = getattr(client, method.name)(**fields_for(method))
        if isinstance(reply, grpc.Call):
            next(reply)
            reply.cancel()
    except grpc.RpcError as error:
        return error.code()
    return StatusCode.OK


def wait_out(token):
    time.sleep(max(claims_of(token)["exp"] - time.time(), 0) + 0.01)


def test_of_every_call_only_what_is_granted_works(game):
    expired = game.token(1, lifetime_seconds=1, foresight_ms=100)
    game.operator.CreateWorld(world="other", scene=CARTS)
    denied = StatusCode.PERMISSION_DENIED
    cases = [
        (game.token(1), OPEN, denied),
        (game.token(2, foresight_ms=100), WITH_FORESIGHT, denied),
        (game.token(1, world="other", foresight_ms=100), set(), denied),
        (expired, set(), StatusCode.UNAUTHENTICATED),
    ]
    wait_out(expired)

    for token, granted, refusal in cases:
        client = bearer(game.server, token)
        expected = {m.name: StatusCode.OK if m.name in granted else refusal for m in METHODS}
        assert {method.name: outcome_of(client, method) for method in METHODS} == expected

        for method in METHODS:
            if method.name not in {"Watch", "Follow", "SubmitStream"}:
                options = ("--oauth2-bearer", token)
                reply = post(game.server.url, method.name, fields_for(method), *options).json()
                assert reply.get("code", "ok") == expected[method.name].name.lower(), method.name
        assert curl(f"{game.server.url}/metrics", "--oauth2-bearer", token).status in {401, 403}

    world = game.operator.GetWorld(world="w")
    assert (world.tick, world.running) == (0, False)
    assert game.server.stop() == 0
    assert [token for token, _, _ in cases if token.split(".")[2] in game.server.log()] == []


def test_a_token_outlives_a_kill_but_not_its_world_or_the_operators_token(game, serve, tmp_path):
    token = game.token(1)
    game.server.stop(signal.SIGKILL)

    game = Game(serve, "--data", tmp_path / "data", token="a-new-token-for-the-operator")
    refusal = refusal_of(lambda: bearer(game.server, token).GetEntities(world="w"))
    assert refusal.code() == StatusCode.UNAUTHENTICATED
    game.server.stop()

    game = Game(serve, "--data", tmp_path / "data")
    player = bearer(game.server, token)
    assert player.Submit(world="w", commands=[throttle(1, 0)]).receipts[0].source == 1

    exported = game.operator.ExportWorld(world="w").SerializeToString()
    game.operator.DeleteWorld(world="w")
    copy = service_pb2.CreateWorldRequest.FromString(exported)
    game.operator.stub.CreateWorld(copy, metadata=game.operator.metadata)
    refusal = refusal_of(lambda: player.Submit(world="w", commands=[throttle(1, 1)]))
    assert refusal.code() == StatusCode.PERMISSION_DENIED
    assert "an earlier one" in refusal.details()


def test_a_world_of_the_first_release_takes_players_and_its_successor_does_not(serve, tmp_path):
    data = shutil.copytree(FOLDERS / "server-data-0.1.0", tmp_path / "old")
    game = Game(serve, "--data", data)
    token = game.token(1, world="stopped")
    game.server.stop()

    game = Game(serve, "--data", data)
    player = bearer(game.server, token)
    assert next(player.Follow(world="stopped")).tick == 30
    game.operator.DeleteWorld(world="stopped")
    game.operator.CreateWorld(world="stopped", scene=CARTS)
    assert refusal_of(player.Follow(world="stopped").next).code() == StatusCode.PERMISSION_DENIED


def test_only_the_one_algorithm_and_the_servers_key_are_taken(game, tmp_path):
    token = game.token(1)
    secret_file = tmp_path / "data" / "player-secret"
    assert secret_file.stat().st_mode & 0o077 == 0
    secret = secret_file.read_text().split()[0]
    key = hashlib.sha256((secret + OPERATOR).encode()).hexdigest()

    def encoded(data):
        return base64.urlsafe_b64encode(data).rstrip(b"=").decode()

    def signed(algorithm, digest, key):
        parts = ({"alg": algorithm, "typ": "JWT"}, claims_of(token))
        text = ".".join(encoded(json.dumps(part, separators=(",", ":")).encode()) for part in parts)
        return text + "." + (encoded(hmac.digest(key.encode(), text.encode(), digest)))

    def status_with(token):
        return post(game.server.url, "GetEntities", {"world": "w"}, "--oauth2-bearer", token).status

    assert status_with(signed("HS256", "sha256", key)) == 200
    header, claims, signature = token.split(".")
    wrong = [
        signed("HS512", "sha512", key),
        signed("RS256", "sha256", key),
        signed("none", "sha256", key).rsplit(".", 1)[0] + ".",
        signed("HS256", "sha256", OPERATOR),
        signed("HS256", "sha256", ""),
        f"{header}.{game.token(2).split('.')[1]}.{signature}",
        f"{header}.{claims}.",
        f"{header}.{claims}",
        f"{header}..",
        token[:-2],
        token + "A",
    ]
    assert [status_with(each) for each in wrong] == [401] * len(wrong)


def test_streams_end_when_their_token_expires(game):
    token = game.token(1, lifetime_seconds=3)
    player = bearer(game.server, token)

    def one_batch_and_then_silence():
        yield {"world": "w"}
        wait_out(token)
        time.sleep(60)

    streams = [
        player.Watch(world="w"),
        player.Follow(world="w"),
        player.submit_stream(one_batch_and_then_silence()),
    ]
    assert [next(stream).tick for stream in streams] == [0, 0, 0]
    for stream in streams:
        refusal = refusal_of(stream.next)
        assert (refusal.code(), refusal.details()) == (
            StatusCode.UNAUTHENTICATED,
            "the token has expired",
        )
    assert 0 <= time.time() - claims_of(token)["exp"] < 30


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"source": 0}, "grant.source"),
        ({"actions": ["set_inptu"]}, 'did you mean "set_input"'),
        ({"actions": ["add_joint"]}, "not one that a player can have"),
        ({"entities": range(1, 66)}, "the most is 64"),
        ({"max_late_ms": -1}, "grant.max_late_ms"),
        ({"foresight_ms": float("nan")}, "grant.foresight_ms"),
        ({"lifetime_seconds": 604_801}, "lifetime_seconds"),
    ],
)
def test_a_bad_grant_is_refused(game, fields, words):
    refusal = refusal_of(lambda: game.token(**({"source": 1} | fields)))
    assert refusal.code() == StatusCode.INVALID_ARGUMENT
    assert words in refusal.details()


def test_the_largest_token_passes_both_ports(game):
    token = game.token(2**32 - 1, entities=range(2**64 - 64, 2**64))
    assert len(bearer(game.server, token).GetEntities(world="w").entities) == 2
    reply = post(game.server.url, "GetJoints", {"world": "w"}, "--oauth2-bearer", token)
    assert reply.status == 200


def test_a_server_without_a_token_issues_none(client):
    client.CreateWorld(world="w", scene={"entities": [{"shape": {"circle": {"radius": 1}}}]})
    refusal = refusal_of(lambda: client.IssueToken(world="w", grant={"source": 1}))
    assert refusal.code() == StatusCode.FAILED_PRECONDITION


def test_a_damaged_secret_is_reported_and_kept(game, serve, tmp_path):
    game.token(1)
    game.server.stop()
    file = tmp_path / "data" / "player-secret"
    damaged = "x" + file.read_text()[1:]
    file.write_text(damaged)

    game = Game(serve, "--data", tmp_path / "data")
    assert refusal_of(lambda: game.token(1)).code() == StatusCode.DATA_LOSS
    assert "player-secret: is damaged" in game.server.log()
    assert file.read_text() == damaged


def test_a_player_plays_over_one_socket_with_the_same_rights(game):
    socket = Socket(f"{game.server.url}/socket")
    socket.send(token=game.token(1))
    socket.send(id=1, call="Follow", message={"world": "w"})
    socket.send(id=2, call="SubmitStream")
    assert socket.next_of(1)["message"]["snapshot"]

    for cart in (1, 2):
        socket.send(id=2, message={"world": "w", "commands": [throttle(cart, 0)]})
    assert "refusal" not in socket.next_of(2)["message"]
    assert BY_NUMBER[socket.next_of(2)["message"]["refusal"]["code"]].name == "PERMISSION_DENIED"
    assert socket.call("Step", world="w")["error"]["code"] == "permission_denied"

    stepped = game.operator.Step(world="w")
    update = socket.next_of(1)["message"]
    assert (len(update["commands"]), update["hashes"]) == (1, [stepped.hash])
