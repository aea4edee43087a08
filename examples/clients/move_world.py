"""Moves a world to another server, with its kept past and every command that was acknowledged.

Usage: move_world.py WORLD FROM_HOST:PORT TO_HOST:PORT, with the servers' token in FORETICK_TOKEN
if they have one. It needs grpcio, and the schema's stubs on its path: see docs/deployment.md.
"""

import os
import sys
import time

import grpc
from foretick.v1 import service_pb2 as calls
from foretick.v1.service_pb2_grpc import WorldServiceStub

METADATA = (("authorization", f"Bearer {os.environ.get('FORETICK_TOKEN', '')}"),)
ATTEMPTS = 50


def export(server: WorldServiceStub, world: str) -> calls.CreateWorldRequest:
    image = calls.CreateWorldRequest()
    request = calls.ExportWorldRequest(world=world, with_past=True)
    while True:
        page = server.ExportWorld(request, metadata=METADATA)
        image.MergeFromString(page.SerializeToString())
        if not page.next_page_token:
            return image
        request.page_token = page.next_page_token


def try_to_move(world: str, source: WorldServiceStub, target: WorldServiceStub) -> bool:
    """False, with nothing left on the target, if the world changed while it was being copied."""
    version = source.GetWorld(calls.GetWorldRequest(world=world), metadata=METADATA).version
    target.CreateWorld(export(source, world), metadata=METADATA)
    try:
        unchanged = calls.DeleteWorldRequest(world=world, if_version=version)
        source.DeleteWorld(unchanged, metadata=METADATA)
    except grpc.RpcError as error:
        # After any other failure the original may be gone, so the copy has to stay.
        if error.code() != grpc.StatusCode.FAILED_PRECONDITION:
            raise
        target.DeleteWorld(calls.DeleteWorldRequest(world=world), metadata=METADATA)
        return False
    return True


def move(world: str, source: WorldServiceStub, target: WorldServiceStub) -> None:
    was_running = source.GetWorld(calls.GetWorldRequest(world=world), metadata=METADATA).running
    source.Pause(calls.PauseRequest(world=world), metadata=METADATA)
    for _ in range(ATTEMPTS):
        if try_to_move(world, source, target):
            if was_running:
                target.Run(calls.RunRequest(world=world), metadata=METADATA)
            return
        time.sleep(0.1)
    sys.exit(f"{world} keeps changing, and is left paused where it was: stop its clients first")


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    world = sys.argv[1]
    source, target = (WorldServiceStub(grpc.insecure_channel(each)) for each in sys.argv[2:])
    try:
        move(world, source, target)
    except grpc.RpcError as error:
        sys.exit(f"{world} may be left paused, on either server or both: {error.details()}")


if __name__ == "__main__":
    main()
