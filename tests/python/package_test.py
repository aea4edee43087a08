"""What the package offers, as a whole."""

import inspect
import pydoc
import re

import pytest

import foretick as ft


def test_the_package_lists_its_names_and_no_modules():
    names = {}
    exec("from foretick import *", names)
    assert {"World", "Vec2", "Pair", "Progress", "load_scene", "SIMULATION_REVISION"} < set(names)
    assert not any(inspect.ismodule(each) for each in names.values())
    assert "class Timeline" in pydoc.plain(pydoc.render_doc(ft))


def test_all_that_is_public_is_documented():
    classes = [
        each for each in vars(ft).values() if inspect.isclass(each) and each is not ft.Records
    ]
    members = [
        (owner.__name__, name, member)
        for owner in classes
        for name, member in inspect.getmembers(owner)
        if inspect.isfunction(member) or isinstance(member, property)
    ]
    bare = [(owner, name) for owner, name, each in members if name[0] != "_" and not each.__doc__]
    assert (bare, len(members) > 200) == ([], True)


RENAMED_READS = {
    "read_states": "states",
    "read_moved": "moved",
    "spec": "entity",
    "bounds": "bounds_of",
}
RENAMED_IN_A_CONTEXT = {"spec": "entity", "find_spec": "find_entity", "bounds": "own_bounds"}


@pytest.mark.parametrize(
    ("header", "classes", "renamed"),
    [
        ("world", [ft.World], RENAMED_READS),
        ("outlook", [ft.Branch], RENAMED_READS),
        ("timeline", [ft.Timeline, ft.Branch], {}),
        ("space", [ft.Space], {}),
        ("behavior_context", [ft.BehaviorContext], RENAMED_IN_A_CONTEXT),
    ],
)
def test_every_method_of_the_engine_is_there(root, header, classes, renamed):
    text = (root / f"sim/include/foretick/{header}.hpp").read_text()
    public = " ".join(re.findall(r"\n public:(.*?)\n (?:private|protected):", text, re.DOTALL))
    methods = set(re.findall(r"^  [\[a-zA-Z][^(/=\n]* ([a-z_]+)\(", public, re.MULTILINE))
    offered = {name for owner in classes for name in dir(owner)}
    assert len(methods) > 10
    assert {renamed.get(name, name) for name in methods} - offered == set()


def test_the_package_does_not_hide_a_clients_generated_messages(python, tmp_path):
    (tmp_path / "foretick/v1").mkdir(parents=True)
    (tmp_path / "foretick/v1/scene_pb2.py").write_text("print('found')")
    code = f"import sys; sys.path.append({str(tmp_path)!r}); import foretick.v1.scene_pb2"
    assert python(code) == "found\n"
