"""The calls, as grpcio sees them."""

import math
import queue
import time

import health_pb2
import health_pb2_grpc
import pytest
import reflection_pb2
import reflection_pb2_grpc
from foretick.v1 import observation_pb2, service_pb2
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.protobuf.json_format import MessageToDict
from grpc import StatusCode

from curl import post
from program import PATIENCE, connect, eventually, library_run, refusal_of
from scenes import DUEL, NO_WINDOW, convoy, crowd, push, vector, with_commands

SERVICE = "foretick.v1.WorldService"
DEFAULT_CAP = 4 << 20


def test_health_is_serving_for_the_server_and_the_service(client):
    health = health_pb2_grpc.HealthStub(client.channel)
    for name in ["", SERVICE]:
        reply = health.Check(health_pb2.HealthCheckRequest(service=name), timeout=PATIENCE)
        assert reply.status == reply.SERVING


def test_reflection_lists_the_service_and_describes_its_calls(client):
    ask = reflection_pb2.ServerReflectionRequest
    listed, described = reflection_pb2_grpc.ServerReflectionStub(
        client.channel
    ).ServerReflectionInfo(
        iter([ask(list_services=""), ask(file_containing_symbol=SERVICE)]), timeout=PATIENCE
    )
    assert SERVICE in [service.name for service in listed.list_services_response.service]

    file = described.file_descriptor_response.file_descriptor_proto[0]
    methods = [method.name for method in FileDescriptorProto.FromString(file).service[0].method]
    assert methods == list(service_pb2.DESCRIPTOR.services_by_name["WorldService"].methods_by_name)


def test_reflection_describes_every_service_that_it_lists(client):
    def ask(**request):
        requests = iter([reflection_pb2.ServerReflectionRequest(**request)])
        stub = reflection_pb2_grpc.ServerReflectionStub(client.channel)
        return next(stub.ServerReflectionInfo(requests, timeout=PATIENCE))

    names = [service.name for service in ask(list_services="").list_services_response.service]
    assert "grpc.health.v1.Health" in names
    for name in names:
        files = ask(file_containing_symbol=name).file_descriptor_response.file_descriptor_proto
        file = FileDescriptorProto.FromString(files[0])
        assert f"{file.package}.{file.service[0].name}" == name


def test_json_takes_infinity_exactly_where_the_binary_form_does(server):
    server.client.CreateWorld(world="w", scene=DUEL)
    nearest = {"point": vector(0, 0), "count": 9, "max_distance": math.inf}
    binary = server.client.Query(world="w", questions=[{"nearest": nearest}])
    question = {"nearest": nearest | {"max_distance": "Infinity"}}
    reply = post(server.url, "Query", {"world": "w", "questions": [question]})
    assert (reply.status, reply.json()) == (200, MessageToDict(binary))

    refusal = refusal_of(lambda: server.client.Submit(world="w", commands=[push(1, math.inf, 0)]))
    reply = post(server.url, "Submit", {"world": "w", "commands": [push(1, "Infinity", 0)]})
    assert reply.json() == {"code": "invalid_argument", "message": refusal.details()}


def test_steps_with_a_late_command_give_the_librarys_hash(client, tmp_path):
    late = push(7, 3, -4, tick=90)
    client.CreateWorld(world="w", scene=crowd(50))
    assert client.Step(world="w", ticks=100).hash == library_run(tmp_path, crowd(50), 100)["hash"]

    client.Submit(world="w", commands=[late])
    expected = library_run(tmp_path, with_commands(crowd(50), late), 130)
    assert client.Step(world="w", ticks=30).hash == expected["hash"]


def test_a_running_world_keeps_the_librarys_hash(client, tmp_path):
    client.CreateWorld(world="w", scene=crowd(50))
    client.Run(world="w")
    tick = client.Submit(world="w", commands=[push(1, 5, 5)]).receipts[0].tick
    eventually(lambda: client.GetWorld(world="w").tick > tick + 10)

    paused = client.Pause(world="w")
    scene = with_commands(crowd(50), push(1, 5, 5, tick=tick))
    assert paused.hash == library_run(tmp_path, scene, paused.tick)["hash"]


def test_predictions_and_plans_give_the_librarys_bits(client, tmp_path):
    plan = {"commands": [push(3, 9, 0, tick=5)]}
    plain = library_run(tmp_path, crowd(50), 120)
    planned = library_run(tmp_path, crowd(50) | plan, 120)
    client.CreateWorld(world="w", scene=crowd(50))

    entities = client.Predict(world="w", ms=2000).entities
    positions = [[entity.position.x, entity.position.y] for entity in entities]
    assert positions == [entity["position"] for entity in plain["entities"]]
    assert client.WhatIf(world="w", ms=2000, plans=[plan]).branches[0].hash == planned["hash"]

    simulated = client.Simulate(scene=crowd(50), ms=2000, plans=[plan])
    assert (simulated.hash, simulated.branches[0].hash) == (plain["hash"], planned["hash"])


def test_a_query_is_about_the_time_that_it_names(client):
    client.CreateWorld(world="w", scene=DUEL)
    question = {"point": vector(-2, 0)}
    answers = [client.Query(world="w", ms=ms, questions=[question]).answers[0] for ms in (0, 300)]
    assert [list(answer.ids) for answer in answers] == [[], [1]]


def test_refusals_have_their_codes_and_name_their_causes(serve):
    client = serve("--max-worlds", "1", "--max-message-mib", "1").client
    client.CreateWorld(world="w", scene=DUEL)
    client.Step(world="w", ticks=30)
    image = {"entities": [{"shape": {"mask": {"image": "art/ship.png"}}}]}

    for method, fields, code, words in [
        ("GetWorld", {"world": "v"}, "NOT_FOUND", '"v"'),
        ("CreateWorld", {"world": "w", "scene": DUEL}, "ALREADY_EXISTS", '"w"'),
        ("CreateWorld", {"world": "v", "scene": DUEL}, "RESOURCE_EXHAUSTED", "max_worlds"),
        ("Submit", {"world": "w", "commands": [push(1, 1, 1, tick=14)]}, "OUT_OF_RANGE", "14"),
        ("Simulate", {"scene": image}, "INVALID_ARGUMENT", "mask.image"),
        ("Simulate", {"snapshot": [bytes(2 << 20)]}, "RESOURCE_EXHAUSTED", "1048576"),
    ]:
        refusal = refusal_of(lambda: getattr(client, method)(**fields))  # noqa: B023
        assert (refusal.code().name, words in refusal.details()) == (code, True), refusal


@pytest.fixture
def endless_step(serve):
    """A server, and a request that it would need hours for."""
    server = serve("--max-horizon", "1000000000")
    server.client.CreateWorld(world="w", scene=crowd(100))
    return server, service_pb2.StepRequest(world="w", ticks=1_000_000_000)


def test_a_deadline_stops_the_work_and_changes_nothing(endless_step):
    server, request = endless_step
    refusal = refusal_of(lambda: server.client.stub.Step(request, timeout=0.3))
    assert refusal.code() == StatusCode.DEADLINE_EXCEEDED
    assert server.client.Step(world="w").tick == 1


def test_a_long_call_stalls_no_other_clock_and_can_be_cancelled(endless_step):
    server, request = endless_step
    call = server.client.stub.Step.future(request)
    eventually(lambda: server.metric("foretick_open_calls") == 1)

    server.client.CreateWorld(world="other", scene=DUEL)
    server.client.Run(world="other")
    eventually(lambda: server.client.GetWorld(world="other").tick >= 10)

    assert call.cancel()
    assert server.client.Step(world="w").tick == 1


def test_a_stream_answers_each_batch_and_outlives_a_refusal(client):
    client.CreateWorld(world="w", scene=DUEL)
    batches = queue.Queue()
    replies = client.submit_stream(iter(batches.get, None))

    batches.put({"world": "v", "commands": [push(1, 0, 1)]})
    assert next(replies).refusal.code == StatusCode.NOT_FOUND.value[0]
    batches.put({"world": "w", "commands": [push(1, 0, 1, tick=7)]})
    assert next(replies).receipts[0].tick == 7
    batches.put(None)
    assert list(replies) == []


def test_a_watcher_hears_of_a_hit_and_of_its_withdrawal(server, client):
    client.CreateWorld(world="w", scene=DUEL)
    updates = client.Watch(world="w")
    assert next(updates).tick == 0

    client.Step(world="w", ticks=30)
    hit = next(updates).events[0]
    assert (hit.type, hit.time_ms) == (observation_pb2.EVENT_TYPE_BEGIN, pytest.approx(400))

    client.Submit(world="w", commands=[push(1, 0, 500, tick=15)])
    correction = next(updates)
    assert correction.corrected
    assert hit.key in [event.key for event in correction.withdrawn]

    updates.cancel()
    eventually(lambda: server.metric("foretick_streams") == 0)


def test_a_stalled_watcher_holds_up_nothing_and_is_told_of_its_loss(serve):
    # The address sanitizer would otherwise keep freed memory for a while.
    server = serve(variables={"ASAN_OPTIONS": "quarantine_size_mb=0"})
    server.client.CreateWorld(world="w", scene=convoy(5000), window=NO_WINDOW)
    watcher = connect(server.grpc, options=[("grpc.http2.bdp_probe", 0)])
    updates = watcher.Watch(world="w")
    update_bytes = next(updates).ByteSize()

    def memory_after_steps(count):
        for _ in range(count):
            server.client.Step(world="w")
        return server.metric("process_resident_memory_bytes")

    before = memory_after_steps(100)
    assert memory_after_steps(400) - before < 400 * update_bytes / 2
    time.sleep(2.1)  # What makes a reader slow.

    seen = [next(updates)]
    while seen[-1].tick < 500:
        seen.append(next(updates))
    assert len(seen) < 100
    assert any(update.skipped for update in seen)
    assert seen[-1].entities[0].position.x == pytest.approx(500 / 60)


def pages_of(call, **fields):
    pages = [call(**fields)]
    while pages[-1].next_page_token:
        pages.append(call(**fields, page_token=pages[-1].next_page_token))
    assert sum(page.ByteSize() for page in pages) > DEFAULT_CAP
    return pages


def test_a_large_world_gets_through_the_default_cap(client):
    count = 100_000
    created = client.CreateWorld(world="w", scene=convoy(count), window=NO_WINDOW)

    pages = pages_of(client.Predict, world="w", ms=10)
    assert [entity.id for page in pages for entity in page.entities] == list(range(1, count + 1))

    updates = client.Watch(world="w")
    parts = [next(updates)]
    while parts[-1].more:
        parts.append(next(updates))
    updates.cancel()
    assert len(parts) > 1
    assert sum(len(part.entities) for part in parts) == count

    pieces = [piece for page in pages_of(client.ExportWorld, world="w") for piece in page.snapshot]
    assert client.CreateWorld(world="copy", snapshot=pieces, window=NO_WINDOW) == created
