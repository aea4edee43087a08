"""The HTTP port, as curl sees it."""

import json
import re

import pytest

from curl import CALLS, curl, post
from program import PROGRAM, SOURCE, output_of
from scenes import DUEL, crowd


def test_a_scene_file_goes_in_as_it_is_and_gives_the_programs_hash(server):
    file = SOURCE / "examples/pool.json"
    request = f'{{"world": "w", "scene": {file.read_text()}}}'
    assert post(server.url, "CreateWorld", request).status == 200

    expected = json.loads(output_of(PROGRAM, "run", file, "--ticks", "200", "--json"))["hash"]
    stepped = post(server.url, "Step", {"world": "w", "ticks": 200})
    assert stepped.json() == {"tick": "200", "hash": expected}
    assert server.client.GetWorld(world="w").hash == expected


def test_the_manuals_first_calls_work(server):
    script = re.search(r"```sh\n(.*?)```", (SOURCE / "docs/server.md").read_text(), re.DOTALL)[1]
    calls = script.split("&\n", 1)[1].replace("http://127.0.0.1:8080", server.url)
    assert server.url in calls
    assert '"entities":[{"id":"1"' in output_of("sh", "-ec", calls, cwd=SOURCE)


def test_an_export_is_a_request_to_create(server):
    server.client.CreateWorld(world="w", scene=crowd(20), tick=40)
    exported = post(server.url, "ExportWorld", {"world": "w", "withPast": True}).json()
    created = post(server.url, "CreateWorld", exported | {"world": "copy"}).json()
    assert created == {"tick": "40", "hash": server.client.GetWorld(world="w").hash}


def test_a_question_may_be_a_get(server):
    server.client.CreateWorld(world="w", scene=DUEL)
    message = 'message={"world": "w", "ms": 1000, "ids": [1]}'
    reply = curl(f"{server.url}/{CALLS}/Predict", "--get", "--data-urlencode", message)
    assert reply.json()["entities"][0]["position"]["x"] == pytest.approx(-7)


@pytest.mark.parametrize(
    ("method", "request_text", "status", "code", "words"),
    [
        ("GetWorld", '{"world": "w"}', 404, "not_found", '"w"'),
        ("GetWorld", '{"wrold": "w"}', 400, "invalid_argument", 'did you mean "world"'),
        ("GetWorld", '{"world": ', 400, "invalid_argument", "line 1"),
        ("Stpe", "{}", 404, "unimplemented", 'did you mean "Step"'),
    ],
)
def test_a_refusal_is_json_that_names_its_cause(server, method, request_text, status, code, words):
    reply = post(server.url, method, request_text)
    assert (reply.status, reply.json()["code"]) == (status, code)
    assert words in reply.json()["message"]


def test_metrics_count_calls_on_both_ports(server):
    server.client.CreateWorld(world="w", scene=DUEL)
    post(server.url, "Step", {"world": "w"})
    assert curl(f"{server.url}/healthz").text == "ok\n"
    assert server.metric("foretick_entities") == 2
    for labels in ['"CreateWorld",protocol="grpc"', '"Step",protocol="connect"']:
        assert server.metric(f'foretick_calls_total{{code="ok",method={labels}}}') == 1


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ("Host: rebound.example", 403),
        ("Origin: https://other.example", 403),
        ("Origin: null", 403),
        ("Content-Type: text/plain", 415),
        ("Host: game.example", 200),
        ("Origin: https://game.example", 200),
    ],
)
def test_only_listed_names_and_sites_can_change_a_world(serve, header, status):
    server = serve("--allow-host", "game.example", "--allow-origin", "https://game.example")
    reply = post(server.url, "CreateWorld", {"world": "w", "scene": DUEL}, "--header", header)
    assert reply.status == status
    assert len(server.client.ListWorlds().worlds) == (1 if status == 200 else 0)
