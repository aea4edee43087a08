"""The protobuf schema, which says what each binding must reach."""

import os
from pathlib import Path

from google.protobuf import descriptor_pb2, descriptor_pool

POOL = descriptor_pool.DescriptorPool()
for _file in descriptor_pb2.FileDescriptorSet.FromString(
    Path(os.environ["TESTED_SCHEMA"]).read_bytes()
).file:
    POOL.Add(_file)


def message(name):
    return POOL.FindMessageTypeByName(f"foretick.v1.{name}")


def name_of(field):
    return f"{field.containing_type.name}.{field.name}"


def is_map(field):
    return field.message_type is not None and field.message_type.GetOptions().map_entry


def values_of(enum):
    """As scenes and Python write them: EVENT_TYPE_BEGIN is "begin"."""
    prefix = enum.values[0].name.removesuffix("UNSPECIFIED")
    return [value.name.removeprefix(prefix).lower() for value in enum.values[1:]]


def fields_under(*names):
    """Every field of these messages and of those that they hold, by its name."""
    found, waiting = {}, [message(name) for name in names]
    while waiting:
        for field in waiting.pop().fields:
            if name_of(field) not in found:
                found[name_of(field)] = field
                if field.message_type and not is_map(field):
                    waiting.append(field.message_type)
    return found
