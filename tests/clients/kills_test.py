"""Kills a server at random moments while several clients write, and checks what comes back.

Each client remembers what was acknowledged. After a restart it retries the one call that it had
no answer to, and its world must then be what the library makes of all its commands.
"""

import http.client
import itertools
import json
import queue
import random
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import grpc

from curl import CALLS
from program import ANY_PORTS, PATIENCE, connect, library_run, refusal_of, start_program
from scenes import DUEL, crowd, push, with_commands

KILLS = 50
ENTITIES = 9
SCENE = crowd(ENTITIES)
PAST_TICKS = 15
WINDOW = {"past_ms": 250, "future_ms": 100}


class Player:
    """Sends batches with request ids. An impulse shows in the hash if it is lost or doubled."""

    def __init__(self, world, source):
        self.world, self.source = world, source
        self.random = random.Random(f"{world} {source}")
        self.numbers = itertools.count(1)
        self.filed = []
        self.unanswered = None
        self.tick = 0

    def new_batch(self, **timing):
        commands = []
        for _ in range(self.random.randint(1, 2)):
            # The server counts for source 0, and must go on counting after a restart.
            name = {"source": self.source, "sequence": next(self.numbers)} if self.source else {}
            impulse = [self.random.uniform(-1, 1) for _ in "xy"]
            commands.append(push(self.random.randint(1, ENTITIES), *impulse, **name, **timing))
        request_id = f"{self.source} {next(self.numbers)}"
        self.unanswered = {"world": self.world, "commands": commands, "request_id": request_id}
        return self.unanswered

    def note(self, reply):
        for command, receipt in zip(self.unanswered["commands"], reply.receipts, strict=True):
            self.filed.append(command | {"tick": receipt.tick, "sequence": receipt.sequence})
        self.unanswered = None
        self.tick = reply.tick

    def submit(self, client, **timing):
        self.note(client.Submit(**self.new_batch(**timing)))

    def step_and_submit(self, server, acknowledged):
        client = connect(server.grpc)
        while True:
            self.tick = client.Step(world=self.world, ticks=self.random.randint(1, 4)).tick
            self.submit(client, tick=max(0, self.tick + self.random.randint(-PAST_TICKS, 10)))
            acknowledged()

    def stream(self, server, acknowledged):
        batches = queue.Queue()
        batches.put(self.new_batch())
        try:
            for reply in connect(server.grpc).submit_stream(iter(batches.get, None)):
                self.note(reply)
                acknowledged()
                time.sleep(self.random.uniform(0, 0.01))
                batches.put(self.new_batch())
        finally:
            batches.put(None)


def check_world(client, players, folder):
    name = players[0].world
    tick = client.Pause(world=name).tick
    for player in players:
        assert tick >= player.tick
        if player.unanswered:
            player.note(client.Submit(**player.unanswered))

    # The window reaches as far back as before, and no further.
    first_tick = max(0, tick - PAST_TICKS)
    players[0].submit(client, tick=first_tick)
    if first_tick > 0:
        too_late = [push(1, 1, 1, tick=first_tick - 1)]
        refusal = refusal_of(lambda: client.Submit(world=name, commands=too_late))
        assert refusal.code() == grpc.StatusCode.OUT_OF_RANGE

    scene = with_commands(SCENE, *(command for player in players for command in player.filed))
    assert client.GetWorld(world=name).hash == library_run(folder, scene, tick)["hash"]


class Lobby:
    """Creates and deletes worlds, over HTTP."""

    def __init__(self):
        self.numbers = itertools.count()
        self.existing = set()
        self.in_doubt = set()

    def churn(self, server, acknowledged):
        connection = http.client.HTTPConnection(server.http, timeout=PATIENCE)
        while True:
            if len(self.existing) < 3:
                method, request = "Create", {"world": f"lobby-{next(self.numbers)}", "scene": DUEL}
            else:
                method, request = "Delete", {"world": min(self.existing)}
            self.in_doubt = {request["world"]}
            headers = {"Content-Type": "application/json"}
            connection.request("POST", f"/{CALLS}/{method}World", json.dumps(request), headers)
            reply = connection.getresponse()
            text = reply.read()
            assert reply.status == 200, text
            self.existing ^= self.in_doubt
            self.in_doubt = set()
            acknowledged()
            time.sleep(0.005)

    def check(self, worlds):
        found = {world.world for world in worlds if world.world.startswith("lobby-")}
        assert found ^ self.existing <= self.in_doubt
        self.existing = found


def work_until_killed(work, server, under_way):
    try:
        work(server, under_way.set)
    except grpc.RpcError as error:
        if error.code() != grpc.StatusCode.UNAVAILABLE:
            raise
    except (ConnectionError, http.client.IncompleteRead):
        pass
    finally:
        under_way.set()


def kill_under_load(server, works, seconds):
    with ThreadPoolExecutor(len(works)) as pool:
        under_way = {work: threading.Event() for work in works}
        running = [pool.submit(work_until_killed, work, server, under_way[work]) for work in works]
        for event in under_way.values():
            event.wait(PATIENCE)
        time.sleep(seconds)
        ended_early = [each for each in running if each.done()]
        status = server.stop(signal.SIGKILL)
    for each in running:
        each.result()
    assert (status, ended_early) == (-signal.SIGKILL, [])


def kill_while_starting(data, seconds):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with start_program(["serve", *ANY_PORTS, "--data", data], **quiet) as process:
        time.sleep(seconds)
        process.kill()


def test_fifty_kills_lose_nothing_that_was_acknowledged(serve, tmp_path):
    data = tmp_path / "data"
    moments = random.Random(1)
    steppers = [Player("counted", 0), Player("named", 1)]
    streamers = [Player("clocked", 1), Player("clocked", 2)]
    worlds = [[steppers[0]], [steppers[1]], streamers]
    lobby = Lobby()
    works = [each.step_and_submit for each in steppers] + [each.stream for each in streamers]

    server = serve("--data", data)
    for players in worlds:
        server.client.CreateWorld(world=players[0].world, scene=SCENE, window=WINDOW)

    for kill in range(1, KILLS + 1):
        server.client.Run(world="clocked")
        # Checkpoints are written once a second, so some servers must live that long.
        seconds = moments.uniform(0.8, 1.1) if kill % 8 == 0 else moments.uniform(0, 0.1)
        kill_under_load(server, [*works, lobby.churn], seconds)
        if kill % 5 == 0:
            kill_while_starting(data, moments.uniform(0, 0.1))

        server = serve("--data", data)
        listed = server.client.ListWorlds().worlds
        assert [world.failure for world in listed if world.failure] == []
        assert [world.world for world in listed if world.running] == ["clocked"]
        lobby.check(listed)
        for players in worlds:
            check_world(server.client, players, tmp_path)

    # Commands for the present and the future show only once they have acted.
    for players in worlds:
        server.client.Step(world=players[0].world, ticks=20)
        check_world(server.client, players, tmp_path)
