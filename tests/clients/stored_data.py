"""The data folder that every later release must open. Run as a program, it records the folder."""

import shutil
import signal
import sys
import tempfile
from pathlib import Path

from program import ANY_PORTS, SOURCE, Server
from scenes import DUEL, push

FOLDERS = SOURCE / "tests" / "compatibility"
RELEASED = (FOLDERS / "released.txt").read_text().split()

# Disc 2 gains one unit a second along y from tick 28. A unit disc's mass is pi.
LATE_BATCH = {"commands": [push(2, 0, 3.141592653589793, tick=28)], "request_id": "late"}
SPAWN = {"tick": 90, "spawn": {"id": 7, "kind": "disc", "position": {"x": 0, "y": 40}}}


def play(client, world):
    client.CreateWorld(world=world, scene=DUEL, window={"past_ms": 100, "future_ms": 200})
    client.Step(world=world, ticks=30)
    client.Submit(world=world, **LATE_BATCH)
    client.Submit(world=world, commands=[SPAWN])


def record(folder):
    """One world is left in a checkpoint by a clean stop, and the others in the log by a kill."""
    if folder.name in RELEASED:
        sys.exit(f"{folder.name} has been released; raise the version in CMakeLists.txt")

    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch) / "data"
        arguments = [*ANY_PORTS, "--data", data]

        server = Server(Path(scratch) / "log", arguments)
        play(server.client, "stopped")
        server.stop()

        server = Server(Path(scratch) / "log", arguments)
        play(server.client, "killed")
        server.client.CreateWorld(world="running", scene=DUEL)
        server.client.Run(world="running")
        server.stop(signal.SIGKILL)

        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(data, folder, ignore=shutil.ignore_patterns("*-shm"))


if __name__ == "__main__":
    record(FOLDERS / sys.argv[1])
