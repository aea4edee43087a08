"""Starting and stopping."""

import queue
import resource
import signal
import time

import pytest
from foretick.v1 import service_pb2
from grpc import StatusCode

from program import RefusedToStart, eventually, library_run, refusal_of
from scenes import DUEL, NO_WINDOW, crowd, push, with_commands


def test_with_no_options_it_serves_on_loopback(serve):
    try:
        server = serve(ports=())
    except RefusedToStart as refusal:
        if "in use" not in str(refusal):
            raise
        pytest.skip("another program has a default port")

    assert (server.grpc, server.url) == ("127.0.0.1:50051", "http://127.0.0.1:8080")
    assert server.client.CreateWorld(world="w", scene=DUEL).tick == 0


@pytest.mark.parametrize(
    ("flag", "asking"),
    [
        ("--max-horizon", {}),
        ("--max-path-points", {"path": True}),
        ("--max-events", {"events": True}),
    ],
)
def test_a_flag_limits_predictions(serve, client, flag, asking):
    limited = serve(flag, "10").client
    for each in (client, limited):
        each.CreateWorld(world="w", scene=crowd(20), window=NO_WINDOW)

    assert len(client.Predict(world="w", ms=2000, **asking).entities) == 20
    refusal = refusal_of(lambda: limited.Predict(world="w", ms=2000, **asking))
    assert refusal.code() == StatusCode.RESOURCE_EXHAUSTED


@pytest.mark.parametrize("by", [signal.SIGTERM, signal.SIGINT])
def test_a_clean_stop_ends_every_call_and_stores_the_present(serve, tmp_path, by):
    variables = {"FORETICK_DATA": str(tmp_path / "data"), "FORETICK_MAX_HORIZON": "1000000000"}
    server = serve(variables=variables)
    client = server.client
    for world in ("running", "busy"):
        client.CreateWorld(world=world, scene=crowd(20))
    client.Run(world="running")

    batches = queue.Queue()
    replies = client.submit_stream(iter(batches.get, None))
    step = client.stub.Step.future(service_pb2.StepRequest(world="busy", ticks=1_000_000_000))
    updates = client.Watch(world="running")
    eventually(lambda: server.metric("foretick_open_calls") == 3)
    seen = next(update.tick for update in updates if update.tick >= 5)

    server.process.send_signal(by)
    for ending in (lambda: list(updates), step.result, lambda: next(replies)):
        assert refusal_of(ending).code() == StatusCode.UNAVAILABLE
    batches.put(None)
    assert server.stop(by) == 0

    client = serve(variables=variables).client
    assert client.GetWorld(world="busy").tick == 0
    world = client.GetWorld(world="running")
    assert world.running
    assert world.tick - world.clock.ticks >= seen
    assert world.hash == library_run(tmp_path, crowd(20), world.tick)["hash"]


def test_a_stall_is_counted_as_late_and_dropped_ticks(server):
    server.client.CreateWorld(world="w", scene=DUEL)
    server.client.Run(world="w")
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(0.6)
    server.process.send_signal(signal.SIGCONT)

    # Of the 36 ticks that fell due, only a tenth of a second is caught up.
    eventually(lambda: server.client.GetWorld(world="w").clock.dropped_ticks >= 20)
    assert server.client.GetWorld(world="w").clock.late_ticks >= 1
    assert server.metric("foretick_dropped_ticks_total") >= 20
    assert server.metric("foretick_late_ticks_total") >= 1


def test_a_second_server_shares_neither_folder_nor_port(serve, tmp_path):
    first = serve("--data", tmp_path / "data")
    first.client.CreateWorld(world="w", scene=DUEL)

    with pytest.raises(RefusedToStart, match=r"exit 2: .*another server is using this folder"):
        serve("--data", tmp_path / "data")
    with pytest.raises(RefusedToStart, match=rf"exit 2: .*--grpc.*{first.grpc}"):
        serve(ports=["--grpc", first.grpc, "--http", "off"])
    with pytest.raises(RefusedToStart, match=rf"exit 2: .*--http.*{first.http}"):
        serve(ports=["--grpc", "off", "--http", first.http])
    assert first.client.Step(world="w").tick == 1


def test_a_disk_that_takes_no_more_is_an_error_until_it_does(serve, tmp_path):
    server = serve("--data", tmp_path / "data")
    client = server.client
    client.CreateWorld(world="w", scene=DUEL, tick=10)

    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    refusal = refusal_of(lambda: client.Submit(world="w", commands=[push(1, 0, 9, tick=5)]))
    assert refusal.code() == StatusCode.UNAVAILABLE
    assert "could not be stored" in refusal.details()

    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
    client.Submit(world="w", commands=[push(2, 0, 4, tick=5)])
    server.stop(signal.SIGKILL)
    expected = library_run(tmp_path, with_commands(DUEL, push(2, 0, 4, tick=5)), 10)
    assert serve("--data", tmp_path / "data").client.GetWorld(world="w").hash == expected["hash"]
