from tests.support.mirror import serving
from tests.support.saves import pin, save_rom, zipped
from tickproof.labs import find_lab


def test_a_pinned_zip_becomes_the_real_servers_world(site, cli, tmp_path):
    """The stand-in reads no saves, so this shows what the game is given, and not what it does."""
    save = save_rom(tmp_path / "saves/world")
    archive = zipped(save)
    with serving({"world.zip": archive.read_bytes()}) as worlds:
        fixture = pin(archive, f"{worlds.url}/world.zip", tmp_path / "pinned")
        cli("up", fixture, "--lab", "zip", "--engine", "fabric", "--accept-eula")
    world = find_lab("zip").dir / "world"
    region = "dimensions/minecraft/overworld/region/r.0.-1.mca"
    assert (world / region).read_bytes() == (save / region).read_bytes()
    assert cli("state")["watch"]["regions"]
