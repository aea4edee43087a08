"""`--plugin`, in each subcommand that takes it."""

import hashlib
import json
import subprocess
from pathlib import Path

import pytest

from curl import post
from program import PATIENCE, PLUGINS, PROGRAM, SOURCE, RefusedToStart, output_of, start_program

CARTS = PLUGINS / "cart_rules.so"
SCENE = SOURCE / "tests/plugins/cart.json"


def complaint_of(*arguments):
    result = subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 2
    return result.stderr


@pytest.mark.parametrize("command", [["run", "--ticks", "60"], ["predict", "--ms", "1000"]])
@pytest.mark.parametrize(("plugin", "x"), [("cart_rules.so", 3), ("faster_cart_rules.so", 6)])
def test_the_rules_move_the_cart(command, plugin, x):
    printed = output_of(PROGRAM, *command, SCENE, "--plugin", plugin, "--json", cwd=PLUGINS)
    assert json.loads(printed)["entities"][0]["position"] == pytest.approx([x, 0])


def test_verify_and_draw_take_them(tmp_path):
    assert "All agree" in output_of(PROGRAM, "verify", "--plugin", CARTS, SCENE, "--ticks", "30")
    image = tmp_path / "cart.svg"
    assert "paths: 1" in output_of(PROGRAM, "draw", SCENE, "--plugin", CARTS, "--output", image)


def test_view_takes_them():
    arguments = ["view", SCENE, "--plugin", CARTS, "--port", "0", "--json"]
    with start_program(arguments, stdout=subprocess.PIPE) as view:
        try:
            url = "http://" + json.loads(view.stdout.readline())["http"]
            (cart,) = post(url, "Predict", {"world": "cart", "ms": 1000}).json()["entities"]
        finally:
            view.terminate()
    assert cart["position"]["x"] == pytest.approx(3)


def test_serve_takes_them_and_names_their_file(serve):
    server = serve(variables={"FORETICK_PLUGIN": str(CARTS)})
    request = {"world": "w", "scene": json.loads(SCENE.read_text())}
    created = post(server.url, "CreateWorld", request).json()
    digest = hashlib.sha256(CARTS.read_bytes()).hexdigest()
    assert created["rules"]["plugins"] == [{"name": "carts", "version": "1", "digest": digest}]
    assert server.client.Predict(world="w", ms=1000).entities[0].position.x == pytest.approx(3)


def test_the_log_tells_of_rules_and_of_a_new_folder(serve, tmp_path):
    arguments = ["--data", tmp_path / "data", "--plugin", CARTS, "--accept-rules"]
    mistaken = serve(*arguments, "cart_rules.so")
    assert mistaken.stop() == 0
    assert hashlib.sha256(CARTS.read_bytes()).hexdigest() in mistaken.log()
    assert "no plug-in called" in mistaken.log()
    assert "new data folder" in mistaken.log()

    again = serve(*arguments, "carts")
    assert again.stop() == 0
    assert "no plug-in called" not in again.log()
    assert "new data folder" not in again.log()


def test_a_scene_without_its_rules_points_to_the_flag():
    assert "--plugin loads" in complaint_of("run", SCENE, "--ticks", "1")


def with_stamp_changed(offset, new):
    content = CARTS.read_bytes()
    start = content.index(b"ForetickStamp\0") + len(b"ForetickStamp\0") + offset
    return content[:start] + new + content[start + len(new) :]


BAD_FILES = {
    "was built for Foretick 9.9.9, simulation revision": lambda: with_stamp_changed(0, b"9.9.9\0"),
    "simulation revision 99, but this is": lambda: with_stamp_changed(16, b"c"),
    "another C++ library": lambda: with_stamp_changed(20, b"\1\0\0\0"),
    "is not a Foretick plug-in": lambda: Path("/bin/sh").read_bytes(),
    "is not a shared library": lambda: b"{}",
    "is cut short": lambda: CARTS.read_bytes()[:-2000],
    "cannot be loaded": lambda: CARTS.read_bytes().replace(b"set_velocity", b"set_vilocity"),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, cause):
    file = tmp_path / "bad.so"
    file.write_bytes(BAD_FILES[cause]())
    complaint = complaint_of("run", SCENE, "--ticks", "1", "--plugin", file)
    assert str(file) in complaint
    assert cause in complaint


def test_a_server_does_not_start_with_a_missing_file_or_two_of_one_name(serve, tmp_path):
    with pytest.raises(RefusedToStart, match=r"exit 2: .*gone\.so"):
        serve("--plugin", tmp_path / "gone.so")
    with pytest.raises(RefusedToStart, match=r"exit 2: .*another plug-in is called"):
        serve("--plugin", CARTS, "--plugin", PLUGINS / "faster_cart_rules.so")
