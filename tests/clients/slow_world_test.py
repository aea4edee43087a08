"""Starting and stopping beside a world whose behaviour does not return."""

import shutil
import time

import health_pb2
import health_pb2_grpc
import pytest
from foretick.v1 import service_pb2
from grpc import StatusCode

from curl import curl, post
from program import PATIENCE, PLUGINS, eventually, library_run, refusal_of
from scenes import DISC, DUEL

HELD = {"entities": [DISC | {"behaviors": {"items": [{"custom": {"name": "hold"}}]}}]}


@pytest.fixture
def hold(tmp_path):
    return tmp_path / "hold"


@pytest.fixture
def start(serve, tmp_path, hold):
    arguments = ["--data", tmp_path / "data", "--plugin", PLUGINS / "held_rules.so"]
    yield lambda: serve(*arguments, variables={"HOLD": str(hold)})
    shutil.rmtree(hold, ignore_errors=True)


def is_serving(server):
    health = health_pb2_grpc.HealthStub(server.client.channel)
    reply = health.Check(health_pb2.HealthCheckRequest(), timeout=PATIENCE)
    return reply.status == reply.SERVING


def test_sigterm_stores_the_others_and_exits_within_five_seconds(start, hold, tmp_path):
    server = start()
    server.client.CreateWorld(world="held", scene=HELD)
    server.client.CreateWorld(world="quick", scene=DUEL)
    hold.mkdir()
    server.client.Run(world="held")
    eventually((hold / "held").exists)
    server.client.Run(world="quick")
    seen = next(update.tick for update in server.client.Watch(world="quick") if update.tick >= 3)

    signalled = time.monotonic()
    assert server.stop() == 0
    assert time.monotonic() - signalled < 5

    world = start().client.GetWorld(world="quick")
    assert world.tick - world.clock.ticks >= seen
    assert world.hash == library_run(tmp_path, DUEL, world.tick)["hash"]


def test_it_is_alive_at_once_and_ready_when_all_have_loaded(start, hold):
    server = start()
    server.client.CreateWorld(world="held", scene=HELD, tick=7)
    server.client.CreateWorld(world="quick", scene=DUEL)
    assert server.stop() == 0

    hold.mkdir()
    server = start()
    assert server.client.Step(world="quick").tick == 1
    assert curl(f"{server.url}/livez").status == 200
    unready = curl(f"{server.url}/healthz")
    assert unready.status == 503
    assert "still loading" in unready.text
    assert not is_serving(server)
    assert "loading worlds=2" in server.log()
    eventually(lambda: server.metric("foretick_loading_worlds") == 1)

    hasty = refusal_of(lambda: server.client.GetWorld(world="held", timeout=0.1))
    assert hasty.code() == StatusCode.DEADLINE_EXCEEDED
    patient = server.client.stub.GetWorld.future(service_pb2.GetWorldRequest(world="held"))
    shutil.rmtree(hold)
    assert patient.result(PATIENCE).tick == 7
    eventually(lambda: curl(f"{server.url}/healthz").status == 200)
    eventually(lambda: is_serving(server))


def test_a_deadline_is_answered_while_the_behaviour_still_runs(start, hold):
    server = start()
    server.client.CreateWorld(world="held", scene=HELD)
    hold.mkdir()
    reply = post(server.url, "Step", {"world": "held"}, "--header", "Connect-Timeout-Ms: 500")
    assert reply.json()["code"] == "deadline_exceeded"

    shutil.rmtree(hold)
    assert server.client.Step(world="held").tick == 1
