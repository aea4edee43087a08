"""Runs the real program, as a server and as the judge of what a server should answer."""

import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import grpc
import pytest
from foretick.v1 import service_pb2, service_pb2_grpc
from google.protobuf.json_format import ParseDict

PROGRAM = os.environ["TESTED_PROGRAM"]
PLUGINS = Path(os.environ["TESTED_PLUGINS"])
SOURCE = Path(__file__).resolve().parents[2]
ANY_PORTS = ("--grpc", "127.0.0.1:0", "--http", "127.0.0.1:0")

# Seconds that only a fault takes, however busy the machine is.
PATIENCE = 120


def start_program(arguments, variables=None, **streams):
    return subprocess.Popen([PROGRAM, *arguments], env=os.environ | (variables or {}), **streams)


def output_of(*command, **options):
    """Runs a command that must succeed."""
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def library_run(folder, scene, ticks):
    """What a plain world of the library reaches."""
    file = folder / "scene.json"
    file.write_text(json.dumps(scene))
    return json.loads(output_of(PROGRAM, "run", file, "--ticks", str(ticks), "--json"))


def eventually(probe):
    """Polls until `probe` gives something true, and returns that."""
    end = time.monotonic() + PATIENCE
    while not (result := probe()):
        assert time.monotonic() < end, "it never came true"
        time.sleep(0.01)
    return result


def refusal_of(call):
    with pytest.raises(grpc.RpcError) as refusal:
        call()
    return refusal.value


def request_for(method, fields):
    # Keywords cannot fill a map of messages, and JSON cannot hold bytes.
    plain = {name: value for name, value in fields.items() if name != "scene"}
    request = getattr(service_pb2, f"{method}Request")(**plain)
    if "scene" in fields:
        ParseDict(fields["scene"], request.scene)
    return request


class Client:
    """grpcio's generated stub, with requests built from keywords: `client.Step(world="w")`."""

    def __init__(self, channel, metadata=()):
        self.channel = channel
        self.stub = service_pb2_grpc.WorldServiceStub(channel)
        self.metadata = metadata

    def __getattr__(self, method):
        def call(timeout=PATIENCE, **fields):
            request = request_for(method, fields)
            return getattr(self.stub, method)(request, timeout=timeout, metadata=self.metadata)

        return call

    def submit_stream(self, batches):
        requests = (request_for("SubmitStream", batch) for batch in batches)
        return self.stub.SubmitStream(requests, timeout=PATIENCE, metadata=self.metadata)


def connect(address, metadata=(), options=()):
    # A socket of its own, so that a port which a dead server had is not shunned.
    options = [("grpc.use_local_subchannel_pool", 1), *options]
    return Client(grpc.insecure_channel(address, options), metadata)


class RefusedToStart(Exception):
    pass


class Server:
    """`foretick serve`, once it listens."""

    def __init__(self, log_file, arguments, variables=None):
        self.log_file = log_file
        with log_file.open("w") as log:
            self.process = start_program(
                ["serve", "--json", *arguments], variables, stdout=subprocess.PIPE, stderr=log
            )
        with self.process.stdout as output:
            announcement = output.readline()
        if not announcement:
            raise RefusedToStart(f"exit {self.process.wait(PATIENCE)}: {self.log()}")

        addresses = json.loads(announcement)
        self.grpc, self.http = addresses["grpc"], addresses["http"]
        self.url = addresses["url"].rstrip("/")
        self.client = connect(self.grpc)

    def log(self):
        return self.log_file.read_text()

    def metric(self, name):
        page = output_of("curl", "-qsSf", f"{self.url}/metrics")
        found = re.search(f"^{re.escape(name)} (.+)$", page, re.MULTILINE)
        return float(found[1]) if found else None

    def stop(self, by=signal.SIGTERM):
        self.process.send_signal(by)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.client.channel.close()
