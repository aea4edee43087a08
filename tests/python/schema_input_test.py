"""Each field and command of the schema can be given from Python, and arrives in the engine.

A sample is made into Python's classes by its names alone. The world must then have the very
snapshot that the scene reader gives. A field counts as reached only where leaving it out changes
that snapshot.
"""

import base64
import dataclasses
import json
from pathlib import Path

import pytest
import schema
from schema_samples import KINDS, SCENES

import foretick as ft

EXAMPLES = Path(__file__).parents[2] / "examples"
BEHAVIORS = {"idle": lambda context: None}


def class_named(snake_name):
    return getattr(ft, snake_name.title().replace("_", ""))


def keywords_of(message, given):
    """A `oneof` is one keyword, whose value is of the class that its case names."""
    keywords = {}
    for name, content in given.items():
        field = message.fields_by_name[name]
        choice = field.containing_oneof
        if choice and not choice.name.startswith("_"):
            keywords[choice.name] = case_of(field, content)
        else:
            keywords[name] = field_of(field, content)
    return keywords


def case_of(field, content):
    case = class_named(field.name)
    if field.name in {"spawn", "add_joint", "compound"}:
        return case(value_of(field.message_type, content))
    if field.name == "mask":
        return mask_of(**content)
    return case(**keywords_of(field.message_type, content))


def mask_of(image=None, rows=None, packed=None, **placing):
    if packed:
        bitmap = ft.Bitmap(packed["width"], packed["height"], base64.b64decode(packed["rows"]))
    else:
        bitmap = ft.load_png(EXAMPLES / image) if image else ft.Bitmap.from_text(rows)
    return ft.Mask(bitmap, **placing)


def field_of(field, content):
    if field.message_type is None or schema.is_map(field):
        return content
    if field.is_repeated:
        return [value_of(field.message_type, item) for item in content]
    return value_of(field.message_type, content)


def value_of(message, given):
    if message.name == "Vec2":
        return ft.Vec2(**given) if isinstance(given, dict) else given
    if isinstance(given, list):
        return field_of(message.fields[0], given)

    keywords = keywords_of(message, given)
    if message.name in {"Shape", "Behavior"}:
        return keywords["type"]
    if message.name == "Entity" and "kind" in keywords:
        return dataclasses.replace(value_of(message, KINDS[keywords.pop("kind")]), **keywords)
    return getattr(ft, message.name)(**keywords)


def made_in_python(scene):
    settings = keywords_of(schema.message("Settings"), scene.get("settings", {}))
    world = ft.World(**settings, behaviors=BEHAVIORS)
    for entity in scene.get("entities", []):
        world.spawn(value_of(schema.message("Entity"), entity))
    for joint in scene.get("joints", []):
        world.add_joint(value_of(schema.message("Joint"), joint))
    world.schedule(value_of(schema.message("Command"), each) for each in scene.get("commands", []))
    return world


def read_as_scene(scene):
    return ft.parse_scene(json.dumps(scene), images=EXAMPLES, behaviors=BEHAVIORS)


def omissions(message, given):
    """For each field at any depth: the field, its value, and `given` without it."""
    if isinstance(given, list):
        if message.name != "Vec2":  # A list stands for a message with one repeated field.
            only = message.fields[0]
            for field, content, rest in omissions(message, {only.name: given}):
                yield field, content, rest.get(only.name, [])
        return

    for name, content in given.items():
        field = message.fields_by_name[name]
        yield field, content, {key: value for key, value in given.items() if key != name}
        if field.message_type is None or schema.is_map(field):
            continue
        items = content if field.is_repeated else [content]
        for place, item in enumerate(items):
            for inner, value, rest in omissions(field.message_type, item):
                changed = [*items[:place], rest, *items[place + 1 :]]
                yield inner, value, given | {name: changed if field.is_repeated else rest}


def differs(scene, snapshot):
    try:
        return read_as_scene(scene).snapshot() != snapshot
    except ft.Error:
        return True


@pytest.mark.parametrize("scene", SCENES)
def test_python_makes_the_world_that_the_scene_does(scene):
    assert made_in_python(scene).snapshot() == read_as_scene(scene).snapshot()


@pytest.mark.parametrize("scene", SCENES)
def test_what_is_read_back_makes_the_same_world_again(scene):
    world = read_as_scene(scene)
    settings = {name: getattr(world.settings, name) for name in ft.Settings.__slots__}
    again = ft.World(**settings, behaviors=BEHAVIORS)
    for id in world:
        again.spawn(world.entity(id))
    for joint in world.joints():
        again.add_joint(joint)
    again.schedule(ft.Timeline(world, future_ticks=0).commands(0, 10))
    assert again.snapshot() == world.snapshot()


def test_the_samples_reach_every_field_and_every_value_of_an_enum():
    fields = schema.fields_under("Settings", "Entity", "Joint", "Command")
    enums = {field.enum_type for field in fields.values() if field.enum_type}
    unreached = {*fields, *((enum.name, each) for enum in enums for each in schema.values_of(enum))}

    for scene in SCENES:
        snapshot = read_as_scene(scene).snapshot()
        for field, content, rest in omissions(schema.message("Scene"), scene):
            name = schema.name_of(field)
            if field.enum_type:
                unreached.discard((field.enum_type.name, content))
            if name in unreached and differs(rest, snapshot):
                unreached.remove(name)
    assert unreached == set()
