"""Tokens, TLS and logs."""

import json
import subprocess

import grpc
import pytest

from curl import curl, post
from program import PROGRAM, Client, RefusedToStart, connect, output_of, refusal_of
from scenes import DUEL

TOKEN = "a-token-that-only-this-test-knows"


@pytest.fixture
def certificate(tmp_path):
    """A self-signed one for loopback, and the flags that serve it."""
    file, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -subj /CN=test"
    names = "subjectAltName=IP:127.0.0.1"
    output_of("openssl", *request.split(), "-addext", names, "-keyout", key, "-out", file)
    return file, ["--tls-cert", file, "--tls-key", key]


def test_both_ports_need_the_token_and_never_log_it(serve, tmp_path):
    (tmp_path / "token").write_text(TOKEN + "\n")
    server = serve("--token-file", tmp_path / "token", "--log-level", "debug")

    for wrong in ["", "Bearer", f"Bearer {TOKEN[:-1]}", f"Bearer {TOKEN}x", f"Basic {TOKEN}"]:
        client = connect(server.grpc, [("authorization", wrong)] if wrong else [])
        assert refusal_of(client.ListWorlds).code() == grpc.StatusCode.UNAUTHENTICATED
        assert post(server.url, "ListWorlds", {}, "-H", f"Authorization: {wrong}").status == 401

    connect(server.grpc, [("authorization", f"Bearer {TOKEN}")]).CreateWorld(world="w", scene=DUEL)
    listed = post(server.url, "ListWorlds", {}, "--oauth2-bearer", TOKEN)
    assert listed.json() == {"worlds": [{"world": "w"}]}
    assert [curl(f"{server.url}/{page}").status for page in ("healthz", "metrics")] == [200, 401]

    assert server.stop() == 0
    assert "ListWorlds" in server.log()
    assert TOKEN[:-1] not in server.log()


@pytest.mark.parametrize("ports", [("0.0.0.0:0", "off"), ("off", "0.0.0.0:0")])
def test_a_port_beyond_loopback_is_refused_without_a_token(serve, ports):
    with pytest.raises(RefusedToStart, match=r"exit 2: .*needs a token"):
        serve(ports=["--grpc", ports[0], "--http", ports[1]])


def test_both_ports_speak_tls_and_nothing_else(serve, certificate):
    file, flags = certificate
    server = serve(*flags, variables={"FORETICK_TOKEN": TOKEN})

    credentials = grpc.composite_channel_credentials(
        grpc.ssl_channel_credentials(file.read_bytes()), grpc.access_token_call_credentials(TOKEN)
    )
    created = Client(grpc.secure_channel(server.grpc, credentials)).CreateWorld(
        world="w", scene=DUEL
    )
    options = ["--cacert", file, "--oauth2-bearer", TOKEN]
    assert server.url.startswith("https://")
    assert post(server.url, "GetWorld", {"world": "w"}, *options).json()["hash"] == created.hash
    assert output_of(PROGRAM, "health", "--http", server.http, "--tls") == "ok\n"

    assert refusal_of(server.client.ListWorlds).code() == grpc.StatusCode.UNAVAILABLE
    assert subprocess.run(["curl", "-qsf", f"http://{server.http}/healthz"]).returncode != 0


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_a_callers_text_cannot_forge_a_line_of_the_log(serve, log_format):
    server = serve("--log-format", log_format, "--log-level", "debug")
    refusal_of(lambda: server.client.GetWorld(world='w"}\nforged\r\x1b[2K'))
    assert server.stop() == 0

    lines = server.log().splitlines()
    assert [line for line in lines if "forged" in line and "GetWorld" in line]
    assert not [line for line in lines if line.startswith("forged") or "\x1b" in line]
    if log_format == "json":
        assert all(isinstance(json.loads(line), dict) for line in lines)
