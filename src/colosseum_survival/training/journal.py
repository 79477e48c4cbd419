"""A run's `run.json`: the options that its files were made with, and the figures of each generation."""

import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from colosseum_survival.errors import InputError
from colosseum_survival.saving import Output, clear_outputs, save_file
from colosseum_survival.text import decode

FORMAT = 1


class Losses(BaseModel):
    """Of one network: the squared error of the value, in points, or the cross-entropy of the policy."""

    before: float  # on the generation's held-out positions
    after: float
    fitted: float  # on as many of its others


class Lead(BaseModel):
    elo: float
    margin: float
    games: int

    def __str__(self) -> str:
        return f"{self.elo:+.0f} ± {self.margin:.0f} Elo in {self.games:,} games"


class Generation(BaseModel):
    """Filled in as its steps end."""

    positions: int
    losses: dict[str, Losses] = {}  # by network
    leads: dict[str, Lead] = {}  # by player, of its weights over the best before them
    kept: bool | None = None


class _Contents(BaseModel):
    format: int
    options: dict[str, Any]
    generations: list[Generation]


class Journal:
    """Refuses a folder whose files were made with other options, which would otherwise pass for this run's."""

    def __init__(self, folder: Path, options: dict[str, Any]) -> None:
        self._path = path = folder / "run.json"
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file: name a folder for the run")
        stored = _read(path) if path.exists() else _Contents(format=FORMAT, options={}, generations=[])
        for name, value in options.items():
            if (old := stored.options.get(name, value)) != value:
                what = f"`{name}` {old:,}" if isinstance(old, int | float) else f"another `{name}`"
                raise InputError(f"{folder} holds a run with {what}: give the same options, or name a new folder")
        self.options, self.generations = stored.options | options, stored.generations
        self.has_trained = "rate" in stored.options

    def save(self) -> None:
        clear_outputs([Output(self._path, (".json",))])
        contents = _Contents(format=FORMAT, options=self.options, generations=self.generations)
        save_file(self._path, json.dumps(contents.model_dump(), indent=1) + "\n")


def _read(path: Path) -> _Contents:
    try:
        contents = _Contents.model_validate_json(decode(path.read_bytes()))
    except ValidationError:
        raise InputError(f"{path} is not the file of a training run: name another folder") from None
    if contents.format > FORMAT:
        raise InputError(f"{path} is of format {contents.format}, and this version reads up to {FORMAT}: upgrade")
    return contents
