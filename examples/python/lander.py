"""A lander whose autopilot is a Python function. A prediction runs that too, and so is exact."""

import sys

import foretick as ft

GRAVITY = 1.6
MASS = 900
TOUCHDOWN_SPEED = 0.5


def autopilot(context: ft.BehaviorContext) -> None:
    """Burns whenever it falls too fast for its height, and counts the fuel."""
    lander = context.self
    ground = context.cast_ray(lander.position, (lander.position.x, -1))
    if ground is not None and -lander.velocity.y > TOUCHDOWN_SPEED + (ground.distance - 1) / 3:
        context.apply_force((0, 3 * GRAVITY * MASS))
        context.state[0] += context.dt


def main() -> None:
    world = ft.World(gravity=(0, -GRAVITY), behaviors={"autopilot": autopilot})
    world.spawn(ft.Box(100, 2), position=(0, -1), motion="static")
    lander = world.spawn(
        ft.Box(2, 2), position=(0, 40), mass=MASS, behaviors=[ft.Custom("autopilot", [0])]
    )

    foreseen = world.next_hit(lander, ms=60_000)
    if foreseen is None or foreseen.value > 2 * TOUCHDOWN_SPEED:
        sys.exit("It will not land safely.")

    while not len(events := world.step()):
        pass
    if events[0].time_ms != foreseen.time_ms:
        sys.exit("It did not land when that was foreseen.")
    print(f"It lands after {foreseen.time_ms:.0f} ms, at {foreseen.value:.2f} m/s, as foreseen.")


if __name__ == "__main__":
    main()
