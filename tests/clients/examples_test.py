"""The clients in examples/, and a Connect client library."""

import os
import sys

import pytest

from program import SOURCE, library_run, output_of
from scenes import DUEL

TOKEN = "the-examples-token"


@pytest.mark.parametrize(
    ("interpreter", "file", "address"),
    [(sys.executable, "client.py", "grpc"), ("node", "client.mjs", "url")],
)
def test_an_example_foresees_a_hit_and_then_sees_it(serve, interpreter, file, address):
    variables = {"FORETICK_TOKEN": TOKEN}
    command = [interpreter, SOURCE / "examples/clients" / file]
    command.append(getattr(serve(variables=variables), address))

    # Twice, since it must leave nothing behind.
    for _ in range(2):
        assert output_of(*command, env=os.environ | variables).splitlines() == [
            "in one second, disc 1 will be at x = -7.0",
            "if it turned back now, it would be at x = -15.0",
            "discs 1 and 2 met at 400 ms",
        ]


def test_the_connect_library_can_use_every_kind_of_call(server, tmp_path):
    expected = library_run(tmp_path, DUEL, 60)["hash"]
    variables = {"SERVER_URL": server.url, "SERVER_GRPC": server.grpc, "DUEL_HASH": expected}
    output_of("node", SOURCE / "tests/clients/connect_library.js", env=os.environ | variables)
