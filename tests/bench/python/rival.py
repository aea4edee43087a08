"""Foretick's worlds of discs, made again in pymunk."""

import math
from typing import Any

import numpy as np
import pymunk
import pymunk.batch
from numpy.typing import NDArray

import foretick as ft

_WALL_RADIUS = 5  # So thick that nothing passes through in one step.
_RESTING_SPEED = 0.003  # Foretick's, for pool balls.
_TICKS_BETWEEN_LOOKS = 20
_POCKET = 1


class Rival:
    """It takes one step for each tick, and so lets fast discs pass through each other."""

    def __init__(self, world: ft.World) -> None:
        self.space = pymunk.Space()
        self.space.collision_slop = 0.005  # The default suits pixels.
        self.dt = 1 / world.settings.tick_rate
        self.buffer = pymunk.batch.Buffer()
        self.bodies: dict[int, pymunk.Body] = {}
        for id in world:
            self._add(world.entity(id))

        assert world.settings.bounds is not None
        self._add_walls(*world.settings.bounds.max)

    def _add(self, entity: ft.Entity) -> None:
        assert isinstance(entity.shape, ft.Circle)
        x, y = entity.position
        if entity.sensor:
            pocket = pymunk.Circle(self.space.static_body, entity.shape.radius, (x, y))
            pocket.sensor, pocket.collision_type = True, _POCKET
            self.space.add(pocket)
            return

        body = self.bodies[entity.id] = pymunk.Body()
        body.position, body.velocity = (x, y), (entity.velocity[0], entity.velocity[1])
        disc = pymunk.Circle(body, entity.shape.radius)
        disc.mass = entity.mass or 1
        # pymunk multiplies those of a pair.
        disc.elasticity, disc.friction = math.sqrt(entity.restitution), math.sqrt(entity.friction)
        self.space.damping = math.exp(-entity.linear_damping)
        self.space.add(body, disc)
        self._material = disc.elasticity, disc.friction

    def _add_walls(self, width: float, height: float) -> None:
        low, right, top = -_WALL_RADIUS, width + _WALL_RADIUS, height + _WALL_RADIUS
        corners = [(low, low), (right, low), (right, top), (low, top)]
        for a, b in zip(corners, [*corners[1:], corners[0]], strict=True):
            wall = pymunk.Segment(self.space.static_body, a, b, _WALL_RADIUS)
            wall.elasticity, wall.friction = self._material
            self.space.add(wall)

    def read(self, fields: pymunk.batch.BodyFields) -> NDArray[np.float64]:
        self.buffer.clear()
        pymunk.batch.get_space_bodies(self.space, fields, self.buffer)
        return np.frombuffer(self.buffer.float_buf()).reshape(-1, 2)

    def step_and_read(self) -> NDArray[np.float64]:
        self.space.step(self.dt)
        return self.read(pymunk.batch.BodyFields.POSITION)

    def search(self, shots: list[ft.SetVelocity]) -> list[int]:
        """The ticks that each shot takes. Balls are put back, which is cheaper than a copy."""
        racked = [(body, body.position, [*body.shapes]) for body in self.bodies.values()]
        self.space.on_collision(_POCKET, None, begin=_pot)
        ticks = []
        for shot in shots:
            for body, place, shapes in racked:
                body.position, body.velocity, body.angular_velocity = place, (0, 0), 0
                if body.space is None:
                    self.space.add(body, *shapes)
            self.bodies[shot.id].velocity = (shot.velocity[0], shot.velocity[1])
            ticks.append(self._play_to_rest())
        return ticks

    def _play_to_rest(self) -> int:
        ticks = 0
        while np.abs(self.read(pymunk.batch.BodyFields.VELOCITY)).max(initial=0) > _RESTING_SPEED:
            for _ in range(_TICKS_BETWEEN_LOOKS):
                self.space.step(self.dt)
            ticks += _TICKS_BETWEEN_LOOKS
        return ticks


def _pot(arbiter: pymunk.Arbiter, space: pymunk.Space, _: Any) -> None:
    ball = arbiter.shapes[1]
    assert ball.body is not None
    space.remove(ball.body, ball)
