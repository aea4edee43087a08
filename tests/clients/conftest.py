import os

import pytest

pytest.register_assert_rewrite("program")

from program import ANY_PORTS, Server  # noqa: E402

# Nothing that the developer has set may lead a test to a real server, its data or a proxy.
for variable in list(os.environ):
    if variable.startswith("FORETICK_") or variable.lower().endswith("_proxy"):
        del os.environ[variable]


@pytest.fixture
def serve(tmp_path):
    """Starts servers. Each that still runs after the test must stop cleanly."""
    servers = []

    def start(*arguments, ports=ANY_PORTS, variables=None):
        log_file = tmp_path / f"server-{len(servers)}.log"
        servers.append(Server(log_file, [*ports, *arguments], variables))
        return servers[-1]

    yield start
    running = [server for server in servers if server.process.returncode is None]
    assert [server.log() for server in running if server.stop() != 0] == []


@pytest.fixture
def server(serve):
    return serve()


@pytest.fixture
def client(server):
    return server.client
