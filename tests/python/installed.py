"""installed.py SCENE PROGRAM PLUGIN [--carries-libraries]: tries an installed package."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import foretick

scene, program, plugin, *flags = sys.argv[1:]
package = Path(foretick.__file__).parent
assert package.is_relative_to(sys.prefix)
assert (package / "py.typed").exists()

command = [program, "predict", scene, "--ms", "500", "--entity", "1", "--json"]
printed = json.loads(subprocess.check_output(command))["entities"][0]["position"]
table = foretick.load_scene(scene)
assert list(table.predict(1, ms=500).state.position) == printed

outcomes = pickle.loads(pickle.dumps(table)).roll_out([[]] * 2, ms=500, ids=[1], progress=True)
assert outcomes.states.position.tolist() == [[printed]] * 2
assert table.space().cast_ray_each((0.2, 0.6), [(1, 0.6), (0.2, 1)]).id.tolist() == [16, 0]
assert "<title>16 cue</title>" in table._repr_svg_()

carts = foretick.World(plugins=[plugin])
carts.spawn(foretick.Circle(1), behaviors=[foretick.Custom("cart")], inputs={"throttle": 3})
assert carts.state(1, ticks=1).velocity == (3, 0)

if "--carries-libraries" in flags:
    loaded = {Path(line.split()[-1]) for line in Path("/proc/self/maps").read_text().splitlines()}
    for name in ("tbb", "hwy", "protobuf", "png", "pugixml", "zstd"):
        folders = {file.parent.name for file in loaded if file.name.startswith(f"lib{name}")}
        assert "foretick.libs" in folders, (name, folders)
