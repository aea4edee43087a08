"""Foresees a hit over gRPC, tries a plan, and watches the hit happen.

Usage: client.py [HOST:PORT], with the server's token in FORETICK_TOKEN if it has one.
It needs grpcio, and the schema's stubs on its path: see docs/deployment.md.
"""

import os
import sys

import grpc
from foretick.v1 import service_pb2 as calls
from foretick.v1.command_pb2 import Command, Plan, SetVelocity
from foretick.v1.entity_pb2 import Entity
from foretick.v1.scene_pb2 import Scene
from foretick.v1.service_pb2_grpc import WorldServiceStub
from foretick.v1.shape_pb2 import Circle, Shape, Vec2

WORLD = "python-duel"
METADATA = (
    ("authorization", f"Bearer {os.environ.get('FORETICK_TOKEN', '')}"),
    ("foretick-world", WORLD),  # For a proxy that routes by it.
)


def disc(x: float, speed: float) -> Entity:
    shape = Shape(circle=Circle(radius=1))
    return Entity(shape=shape, restitution=1, position=Vec2(x=x), velocity=Vec2(x=speed))


def play(server: WorldServiceStub) -> None:
    future = server.Predict(calls.PredictRequest(world=WORLD, ms=1000, ids=[1]), metadata=METADATA)
    print(f"in one second, disc 1 will be at x = {future.entities[0].position.x:.1f}")

    retreat = Plan(commands=[Command(set_velocity=SetVelocity(id=1, velocity=Vec2(x=-10)))])
    question = calls.WhatIfRequest(world=WORLD, plans=[retreat], ms=1000, ids=[1])
    branch = server.WhatIf(question, metadata=METADATA).branches[0]
    print(f"if it turned back now, it would be at x = {branch.entities[0].position.x:.1f}")

    for update in server.Watch(calls.WatchRequest(world=WORLD, max_rate=20), metadata=METADATA):
        if not update.running:  # The first update: from here on, no event is missed.
            server.Run(calls.RunRequest(world=WORLD), metadata=METADATA)
        for event in update.events:
            print(f"discs {event.a} and {event.b} met at {event.time_ms:.0f} ms")
            return


def main() -> None:
    with grpc.insecure_channel(sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051") as channel:
        server = WorldServiceStub(channel)
        scene = Scene(entities=[disc(-5, 10), disc(5, -10)])
        server.CreateWorld(calls.CreateWorldRequest(world=WORLD, scene=scene), metadata=METADATA)
        try:
            play(server)
        finally:
            server.DeleteWorld(calls.DeleteWorldRequest(world=WORLD), metadata=METADATA)


if __name__ == "__main__":
    main()
