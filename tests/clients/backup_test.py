"""`foretick backup`."""

import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

from program import PATIENCE, PROGRAM, eventually, library_run, output_of
from scenes import DUEL, NO_WINDOW, convoy


def test_a_busy_server_is_backed_up_and_restored(serve, tmp_path):
    client = serve("--data", tmp_path / "data").client
    client.CreateWorld(world="large", scene=convoy(5000), window=NO_WINDOW)
    client.CreateWorld(world="busy", scene=DUEL)
    is_over = threading.Event()

    def step():
        while not is_over.is_set():
            client.Step(world="busy")

    def churn():
        while not is_over.is_set():
            client.CreateWorld(world="brief", scene=DUEL)
            client.DeleteWorld(world="brief")

    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(step), pool.submit(churn)]
        try:
            eventually(lambda: client.GetWorld(world="busy").tick > 0)
            acknowledged = client.Step(world="busy").tick
            output_of(PROGRAM, "backup", tmp_path / "data", tmp_path / "backups" / "first")
        finally:
            is_over.set()
    for writer in writers:
        writer.result()

    restored = serve("--data", tmp_path / "backups" / "first").client
    assert [world.failure for world in restored.ListWorlds().worlds if world.failure] == []
    assert restored.GetWorld(world="large").hash == client.GetWorld(world="large").hash
    busy = restored.Step(world="busy")
    assert busy.tick > acknowledged
    assert busy.hash == library_run(tmp_path, DUEL, busy.tick)["hash"]


def test_the_players_secret_goes_along_and_stays_private(serve, tmp_path):
    serve("--data", tmp_path / "data")
    (tmp_path / "data" / "player-secret").touch(0o600)
    (tmp_path / "data" / "player-secret").write_text("secret")
    output_of(PROGRAM, "backup", tmp_path / "data", tmp_path / "copy")
    copy = tmp_path / "copy" / "player-secret"
    assert (copy.read_text(), copy.stat().st_mode & 0o777) == ("secret", 0o600)


def test_it_needs_a_data_folder_and_overwrites_none(serve, tmp_path):
    def complaint_of(*folders):
        command = [PROGRAM, "backup", *(tmp_path / folder for folder in folders)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        assert result.returncode == 2
        return result.stderr

    server = serve("--data", tmp_path / "data")
    output_of(PROGRAM, "backup", tmp_path / "data", tmp_path / "copy")
    assert "worlds.sqlite: exists already" in complaint_of("data", "copy")
    assert "another server is using this folder" in complaint_of("copy", "data")
    assert "nowhere: is not a data folder" in complaint_of("nowhere", "other")
    assert not (tmp_path / "other").exists()
    assert server.client.CreateWorld(world="w", scene=DUEL).tick == 0
