"""Scenes and commands, as dictionaries that serve both as JSON and as messages' keywords."""

import math

DISC = {"shape": {"circle": {"radius": 1}}, "restitution": 1, "friction": 0}


def vector(x, y):
    return {"x": x, "y": y}


def disc(position, velocity):
    return {"kind": "disc", "position": vector(*position), "velocity": vector(*velocity)}


# Two discs that meet head on at 0.4 s, and swap velocities.
DUEL = {"kinds": {"disc": DISC}, "entities": [disc((-5, 0), (10, 0)), disc((5, 0), (-10, 0))]}


def crowd(count):
    """A lattice of discs that keep hitting each other and the bounds."""
    side = math.isqrt(count - 1) + 1
    return {
        "settings": {"bounds": {"min": vector(-2, -2), "max": vector(3 * side, 3 * side)}},
        "kinds": {"disc": DISC},
        "entities": [
            disc((3 * (i % side), 3 * (i // side)), (i * 7 % 23 - 11, i * 5 % 19 - 9))
            for i in range(count)
        ],
    }


def convoy(count):
    """Discs that all move along x at one unit a second, and so never meet."""
    entities = [disc((3 * (i % 300), 3 * (i // 300)), (1, 0)) for i in range(count)]
    return {"kinds": {"disc": DISC}, "entities": entities}


def push(entity, x, y, **naming):
    return {"apply_impulse": {"id": entity, "impulse": vector(x, y)}, **naming}


def with_commands(scene, *commands):
    return scene | {"commands": list(commands)}


NO_WINDOW = {"past_ms": 0, "future_ms": 0}
