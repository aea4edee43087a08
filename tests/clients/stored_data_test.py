"""Each release's data folder opens whole. The values are closed forms, which bind any revision."""

import shutil
import signal

import pytest

from stored_data import FOLDERS, LATE_BATCH, RELEASED, SPAWN, record

RECORDED = sorted(FOLDERS.glob("server-data-*"))


@pytest.fixture(params=RECORDED, ids=lambda folder: folder.name)
def client(request, serve, tmp_path):
    return serve("--data", shutil.copytree(request.param, tmp_path / "data")).client


def test_a_folder_is_recorded():
    assert RECORDED


def test_every_released_folder_is_there():
    assert [name for name in RELEASED if not (FOLDERS / name).is_dir()] == []


def test_a_released_folder_is_not_recorded_again(tmp_path):
    with pytest.raises(SystemExit, match="has been released"):
        record(tmp_path / "server-data-0.1.0")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("world", ["stopped", "killed"])
def test_a_world_of_an_earlier_revision_says_so(serve, tmp_path, world):
    data = shutil.copytree(FOLDERS / "server-data-0.1.0", tmp_path / "data")
    warning = serve("--data", data).client.GetWorld(world=world).warning
    assert "stored by simulation revision 1 and replayed by" in warning


def test_every_world_loads_and_a_clock_resumes(client):
    worlds = [(world.world, world.running, world.failure) for world in client.ListWorlds().worlds]
    assert worlds == [("killed", False, ""), ("running", True, ""), ("stopped", False, "")]


@pytest.mark.parametrize("world", ["stopped", "killed"])
def test_a_world_keeps_its_window_commands_kinds_and_request_ids(client, world):
    described = client.GetWorld(world=world)
    assert (described.first_tick, described.tick, described.last_tick) == (24, 30, 42)
    assert client.Submit(world=world, **LATE_BATCH).receipts[0].sequence == 1
    client.Submit(
        world=world, commands=[SPAWN | {"spawn": SPAWN["spawn"] | {"id": 8}, "tick": 119}]
    )

    # The discs swapped velocities at tick 24, at x = -1 and 1.
    entities = client.Predict(world=world, tick=118).entities
    assert [entity.id for entity in entities] == [1, 2, 7]
    assert entities[1].position.x == pytest.approx(1 + 10 * 94 / 60)
    assert entities[1].position.y == pytest.approx(90 / 60)
    assert client.Predict(world=world, tick=120, ids=[8]).entities[0].alive


def test_a_world_takes_joints_and_keeps_them_through_a_kill(serve, tmp_path):
    data = shutil.copytree(RECORDED[0], tmp_path / "data")
    server = serve("--data", data)
    rod = {"id": 1, "a": 1, "b": 2, "distance": {}}
    server.client.Submit(world="stopped", commands=[{"add_joint": rod}])
    stepped = server.client.Step(world="stopped", ticks=20)
    server.stop(signal.SIGKILL)

    client = serve("--data", data).client
    assert client.GetWorld(world="stopped").hash == stepped.hash

    # The discs had parted from x = -1 and 1 for six ticks, each at 10 units a second.
    (described,) = client.GetJoints(world="stopped").joints
    assert described.joint.distance.length == pytest.approx(4, abs=1e-3)
    assert described.state.coordinate == pytest.approx(4, abs=0.02)
