"""The README and the manual: their commands run, and their flags, scenes and links are real.

A page's `sh` blocks run in order, in one shell. One that installs or builds is left out, by a line
above it: `<!-- tested by FILE -->` or `<!-- not run by tests: REASON -->`. tests/manual compiles
and runs the `cpp` blocks.
"""

import json
import os
import re
import socket
from pathlib import Path

import pytest

from program import PROGRAM, SOURCE, output_of

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").glob("*.md"))]
INDEX = SOURCE / "docs" / "README.md"
BLOCK = re.compile(r"(?:<!-- ([^\n]*) -->\n)?```(\w*)\n(.*?)```", re.DOTALL)

# Servers that a page leaves running are stopped, and must then exit cleanly.
PRELUDE = """set -euo pipefail
trap 'for job in $(jobs -p); do kill "$job"; wait "$job"; done' EXIT
"""


def name_of(page):
    return "index" if page == INDEX else page.stem


each_page = pytest.mark.parametrize("page", PAGES, ids=name_of)


def blocks_of(page, language):
    """Without those that are left out."""
    found = BLOCK.findall(page.read_text())
    return [code for excuse, marked, code in found if marked == language and not excuse]


def pages_with(language):
    pages = [page for page in PAGES if blocks_of(page, language)]
    return pytest.mark.parametrize("page", pages, ids=name_of)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pages_with("sh")
def test_commands_run(page, tmp_path):
    (tmp_path / "examples").symlink_to(SOURCE / "examples")
    http, grpc = f"127.0.0.1:{free_port()}", f"127.0.0.1:{free_port()}"
    script = "".join(blocks_of(page, "sh"))
    script = re.sub(r"(127\.0\.0\.1|0\.0\.0\.0):8080", http, script)
    script = re.sub(r"(127\.0\.0\.1|0\.0\.0\.0):50051", grpc, script)
    variables = {
        "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}",
        "FORETICK_HTTP": http,
        "FORETICK_GRPC": grpc,
    }
    output_of("bash", "-c", PRELUDE + script, cwd=tmp_path, env=os.environ | variables)


@pages_with("cpp")
def test_each_block_of_code_is_compiled(page):
    included = "".join(file.read_text() for file in (SOURCE / "tests" / "manual").rglob("*.cpp"))
    for number in range(1, len(blocks_of(page, "cpp")) + 1):
        assert f"snippets/{page.stem}_{number}.inc" in included


def test_the_tutorials_functions_are_those_of_the_finished_game():
    game = "".join(file.read_text() for file in (SOURCE / "examples" / "pinata").glob("game.*"))
    _includes, *steps = blocks_of(SOURCE / "docs" / "tutorial.md", "cpp")
    definitions = [code for code in steps if not code.startswith("// In main:")]
    assert definitions
    for definition in "\n".join(definitions).split("\n\n"):
        assert definition in game


@pages_with("json")
def test_json_is_well_formed_and_scenes_load(page, tmp_path):
    for code in blocks_of(page, "json"):
        keys = json.loads(code if code.startswith("{") else "{" + code + "}")
        if "entities" in keys and "map" not in keys:  # With "map", it is a level's annotations.
            (tmp_path / "scene.json").write_text(code)
            output_of(PROGRAM, "run", tmp_path / "scene.json", "--ticks", "60")


def test_the_flags_and_dev_commands_that_are_named_exist():
    text = "".join(page.read_text() for page in PAGES).replace("\\\n", "")
    uses = re.findall(r"^foretick ([a-z]+)(.*)", text, re.MULTILINE)
    helps = {command: output_of(PROGRAM, command, "--help") for command in dict(uses)}
    for command, rest in uses:
        for flag in re.findall(r"--[a-z-]+", rest):
            assert flag in helps[command], command

    usage = output_of(SOURCE / "dev") + output_of(PROGRAM, "--help")
    for command in set(re.findall(r"\./dev ([a-z-]+)", text)):
        assert re.search(rf"^  {command}\b", usage, re.MULTILINE), command


def prose_of(page):
    return BLOCK.sub("", page.read_text())


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links_of(page):
    """The file and the anchor of each link and picture, but for those on the web."""
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', prose_of(page))
    return [(page.parent / path if path else page, anchor) for path, anchor in links]


@each_page
def test_links_lead_somewhere(page):
    for tester in re.findall(r"<!-- tested by (\S+)", page.read_text()):
        assert (SOURCE / tester).exists()

    for target, anchor in links_of(page):
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def test_the_index_lists_every_page():
    listed = {target for target, _ in links_of(INDEX)}
    assert set(INDEX.parent.glob("*.md")) - listed == {INDEX}
