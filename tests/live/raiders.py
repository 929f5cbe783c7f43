import tomllib
from pathlib import Path

GAME = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
RAIDER = {"format": 3, "game": "raiders", "game_file": GAME, "name": "Ann"}
