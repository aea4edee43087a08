"""Small scenes that between them give each field of the schema a value that matters."""

DISC = {"circle": {"radius": 0.5}}
LINE = [[0, 0], [2, 0], [1, 3]]
TARGET = {"layer": "prey", "range": 9}
LIMITS = {"min": -1, "max": 2}
MOTOR = {"speed": 2, "max_force": 50}
SPRING = {"hertz": 3, "damping_ratio": 0.5, "target": 0.25}
ACTUATED = {"limits": LIMITS, "motor": MOTOR, "spring": SPRING}
SURFACE = {"restitution": 0.3, "friction": 0.2, "rolling_resistance": 0.1, "surface_speed": 2}
FILTER = {"layer": "red", "collides_with": ["blue"], "group": -3, "collidable": False}
CHARACTER = {
    "max_slope": 0.5,
    "step_height": 0.2,
    "walk": 1,
    "push_force": 9,
    "has_weight": True,
    "blocks": True,
}
PROPERTIES = {
    "gravity_scale": 2,
    "linear_damping": 0.1,
    "angular_damping": 0.2,
    "fixed_rotation": True,
    "sensor": True,
    "one_way": [0, 1],
    "lifetime_ms": 500,
    "impact_threshold": 4,
    "user_data": 2**64 - 1,
    "on_hit": {"destroy": True, "layers": ["wall"], "spawn": {"shape": DISC}},
}
FASTENING = {
    "name": "pin",
    "user_data": 7,
    "reference_angle": 0.1,
    "collide": True,
    "break_force": 900,
    "break_torque": 800,
}

SETTINGS = [
    {"tick_rate": 50, "gravity": [1, -9], "seed": 2**63 + 1, "sleep": False},
    {"layer_pairs": [{"a": "ball", "b": "rim", "restitution": 0.8, "friction": 0.2}]},
    *(
        {"bounds": {"min": [-50, -40], "max": [50, 40], "edge": edge}}
        for edge in ("bounce", "wrap", "destroy")
    ),
]

SHAPES = [
    {"box": {"width": 1, "height": 2}},
    {"radial": {"width": 1, "height": 2}},
    {"ellipse": {"width": 1, "height": 2}},
    {"capsule": {"a": [-1, 1], "b": [1, 2], "radius": 0.5}},
    {"polygon": {"points": LINE}},
    {"chain": {"points": LINE}},
    {
        "compound": [
            {"shape": DISC, "position": [1, 2], "angle": 0.5, "density": 2, **SURFACE},
            {"shape": DISC, "layer": "foot", "collides_with": ["floor"], "sensor": True},
        ]
    },
    {"mask": {"rows": ["#..", "###"], "pixel_size": 2, "origin": [1, 2]}},
    {"mask": {"packed": {"width": 3, "height": 2, "rows": "AQc="}}},
    {"mask": {"image": "art/spiral.png"}},
]

BEHAVIORS = [
    {"seek": {"target": TARGET, "speed": 2, "turn_rate": 1}},
    {"flee": {"target": {"id": 2}, "speed": 2}},
    {"follow_waypoints": {"points": LINE, "speed": 2, "loop": True}},
    {"wander": {"speed": 2, "turn_rate": 1}},
    {"accelerate": {"acceleration": 2, "turn_rate": 1, "max_speed": 9}},
    {"emit": {"shot": {"shape": DISC}, "pattern": "aimed", "target": TARGET, "arc": 1, "count": 3}},
    {"emit": {"shot": {"shape": DISC}, "pattern": "spiral", "turn": 0.1, "speed": 9, "angle": 1}},
    {"emit": {"shot": {"shape": DISC}, "pattern": "ring", "interval_ms": 50}},
    {"emit": {"shot": {"shape": DISC}, "pattern": "spread"}},
    {"custom": {"name": "idle", "state": [1, 2]}},
]

KINDS = {"heavy": {"shape": DISC, "mass": 90}}

ENTITIES = [
    {"shape": DISC, "id": 9, "name": "żółw", "position": [1, 2], "velocity": [3, 4], "angle": 1},
    {"shape": DISC, "angular_velocity": 2, "mass": 3, "density": 2, **SURFACE, **FILTER},
    {"shape": DISC, "motion": "kinematic", "inputs": {"fire": 1}, **PROPERTIES},
    {"shape": DISC, "motion": "dynamic", "on_hit": {"respawn": {"min": [1, 2], "max": [3, 4]}}},
    {"shape": DISC, "motion": "character", "character": CHARACTER},
    {"kind": "heavy"},
    *({"shape": shape, "motion": "static"} for shape in SHAPES),
    *({"shape": DISC, "behaviors": [behavior]} for behavior in BEHAVIORS),
]

JOINT_KINDS = [
    {"revolute": ACTUATED},
    {"prismatic": {"axis": [0, 1], **ACTUATED}},
    {"wheel": {"axis": [1, 0], **ACTUATED}},
    {"distance": {**ACTUATED, "length": 1.5, "limits": {"min": 0.1, "max": 4}}},
    {"weld": {"spring": SPRING}},
    {"drive": {"max_force": 5, "max_torque": 6, "velocity": [1, 2], "angular_velocity": 3}},
    {"drive": {"max_force": 5, "target": [1, 2], "spring": {"hertz": 2}}},
    {"pulley": {"over_a": [0, 5], "over_b": [3, 5], "ratio": 2, "length": 30}},
    {"gear": {"ratio": -2, "carrier": 3}},
]

JOINTS = [
    {"id": 5, "a": 1, "b": 2, "anchor": [1, 1], "weld": {}, **FASTENING},
    {"b": 2, "anchor_a": [1, 1], "anchor_b": [0, 1], "distance": {}},
    *({"a": 1, "b": 2, **kind} for kind in JOINT_KINDS),
]

ACTIONS = [
    {"withdraw": {}},
    {"spawn": {"shape": DISC}},
    {"destroy": {"id": 1}},
    {"set_position": {"id": 1, "position": [1, 2]}},
    {"set_velocity": {"id": 1, "velocity": [1, 2]}},
    {"set_angle": {"id": 1, "angle": 2}},
    {"set_angular_velocity": {"id": 1, "angular_velocity": 2}},
    {"apply_impulse": {"id": 1, "impulse": [1, 2], "point": [3, 4]}},
    {"apply_force": {"id": 1, "force": [1, 2], "point": [3, 4]}},
    {"apply_torque": {"id": 1, "torque": 2}},
    {"set_shape": {"id": 1, "shape": DISC}},
    {"set_material": {"id": 1, "mass": 2, "density": 3, **SURFACE}},
    {"set_filter": {"id": 1, **FILTER}},
    {"carve": {"id": 1, "center": [1, 2], "radius": 3}},
    {"fill": {"id": 1, "center": [1, 2], "radius": 3}},
    {"set_input": {"id": 1, "values": {"fire": 1}}},
    {"set_behaviors": {"id": 1, "behaviors": BEHAVIORS[:1]}},
    {"walk": {"id": 1, "speed": 2}},
    {"jump": {"id": 1, "speed": 2, "in_air": True}},
    {"cut_jump": {"id": 1, "speed": 2}},
    {"drop": {"id": 1}},
    {"knock_back": {"id": 1, "velocity": [1, 2]}},
    {"add_joint": JOINTS[0]},
    {"remove_joint": {"id": 1}},
    {"set_joint": {"id": 1, "anchor": [1, 2], **FASTENING}},
    {"set_joint": {"id": 1, "anchor_a": [1, 2], "anchor_b": [3, 4], "unbreakable": True}},
    {"set_joint": {"id": 1, "no_limits": True, "no_motor": True, "no_spring": True}},
    *({"set_joint": {"id": 1, **kind}} for kind in JOINT_KINDS),
    {"set_properties": {"id": 1, **PROPERTIES}},
    {"set_properties": {"id": 1, "motion": "character", "character": CHARACTER}},
    {"set_properties": {"id": 1, "no_one_way": True, "no_lifetime": True}},
    {"set_properties": {"id": 1, "no_impact_threshold": True}},
    {"wake": {"id": 1}},
    {"set_gravity": {"gravity": [1, 2]}},
    {"blast": {"center": [1, 2], "radius": 3, "impulse": 4, "falloff": 0.5, "layers": ["red"]}},
]

THREE_DISCS = [{"shape": DISC, "position": [3 * place, 0]} for place in range(3)]
NAME = {"tick": 3, "source": 2, "sequence": 8, "revision": 1}

SCENES = [
    *({"settings": settings} for settings in SETTINGS),
    *({"kinds": KINDS, "entities": [entity]} for entity in ENTITIES),
    *({"entities": THREE_DISCS, "joints": [joint]} for joint in JOINTS),
    *({"entities": THREE_DISCS, "commands": [{**NAME, **action}]} for action in ACTIONS),
    {"entities": [{"shape": DISC, "position": {"x": 1, "y": 2}}]},
]
