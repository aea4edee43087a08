"""The platformer as a match: its rules as a plug-in, and two of its clients with players' tokens.

A client ends with an error as soon as one of the server's hashes is not its own.
"""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from players import OPERATOR, bearer
from program import ANY_PORTS, PATIENCE, PROGRAM, eventually, output_of

RULES = os.environ["TESTED_PLATFORMER_RULES"]
EXAMPLES = Path(os.environ["TESTED_PLATFORMER_CLIENT"]).parent
LEAD, PAST = 3, 60


class Player:
    def __init__(self, folder, server, token, number, lag):
        self.file = folder / f"player-{number}.txt"
        with self.file.open("w") as output:
            self.process = subprocess.Popen(
                [EXAMPLES / "platformer_client", server.url, "match", str(number), str(lag)],
                env=os.environ | {"PLAYER_TOKEN": token},
                stdout=output,
            )

    def updates(self):
        assert self.process.poll() in {None, 0}
        lines = self.file.read_text().split("\n")[:-1]
        pairs = [[field.split("=") for field in line.split()] for line in lines]
        return [{key: json.loads(value) for key, value in each} for each in pairs]

    def total(self, key):
        return sum(update[key] for update in self.updates())

    def came_true(self, key, ahead):
        updates = self.updates()
        settled = {each["tick"] - PAST: each["settled_x"] for each in updates}
        return sum(each[key] == settled.get(each["tick"] + ahead) for each in updates)

    def wait_for(self, **fields):
        eventually(lambda: any(fields.items() <= each.items() for each in self.updates()[-1:]))

    def wait_for_corrections(self, count):
        def corrections():
            return sum(each["corrected"] > 0 and not each["joined"] for each in self.updates())

        goal = corrections() + count
        eventually(lambda: corrections() >= goal)


@pytest.fixture
def players():
    started = []
    yield started
    for player in started:
        player.process.kill()
        player.process.wait()


def test_two_clients_agree_with_the_server_through_late_inputs_and_a_kill(serve, tmp_path, players):
    def start(ports):
        flags = ["--plugin", RULES, "--data", tmp_path / "data"]
        server = serve(*flags, ports=ports, variables={"FORETICK_TOKEN": OPERATOR})
        return server, bearer(server, OPERATOR)

    server, operator = start(ANY_PORTS)
    level = subprocess.check_output([EXAMPLES / "platformer_level"])
    operator.CreateWorld(world="match", snapshot=[level], window={"past_ms": 1000, "future_ms": 0})
    for number, lag in [(1, 6), (2, 11)]:
        grant = {"source": number, "entities": [number], "max_late_ms": 1000}
        token = operator.IssueToken(world="match", grant=grant).token
        players.append(Player(tmp_path, server, token, number, lag))
        players[-1].wait_for(tick=0)

    operator.Run(world="match")
    players[0].wait_for_corrections(15)
    server.stop(signal.SIGKILL)

    server, operator = start(["--grpc", "127.0.0.1:0", "--http", server.http])
    eventually(lambda: all(player.total("joined") == 2 for player in players))
    players[1].wait_for_corrections(15)

    def agrees_with(player):
        world, last = operator.GetWorld(world="match"), player.updates()[-1]
        return (last["tick"], last["hash"]) == (world.tick, int(world.hash, 16))

    end = operator.Pause(world="match").tick
    eventually(lambda: all(map(agrees_with, players)))

    # The program, with the same plug-in, replays the kept past to the same hash.
    exported = operator.ExportWorld(world="match", with_past=True)
    (tmp_path / "past").write_bytes(b"".join(exported.snapshot))
    replay = ["run", tmp_path / "past", "--plugin", RULES, "--ticks", str(PAST), "--json"]
    assert json.loads(output_of(PROGRAM, *replay))["hash"] == exported.hash

    operator.DeleteWorld(world="match")
    for player in players:
        assert player.process.wait(PATIENCE) == 0
        assert (player.total("joined"), player.total("checked") > end) == (2, True)

        # Its predictions came true more often than what the server had said of the same ticks.
        assert player.came_true("predicted_x", LEAD) > player.came_true("confirmed_x", 0)
