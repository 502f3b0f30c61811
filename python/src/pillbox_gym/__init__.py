"""Pillbox as a Gymnasium environment. Importing this registers `Pillbox-v0`."""

import gymnasium

from .env import PillboxEnv
from .pipe import Pipe, PipeError, RequestError, ScriptError
from .vector import PillboxVectorEnv

__all__ = ["PillboxEnv", "PillboxVectorEnv", "Pipe", "PipeError", "RequestError", "ScriptError"]

gymnasium.register(
    "Pillbox-v0", entry_point="pillbox_gym:PillboxEnv", vector_entry_point="pillbox_gym:PillboxVectorEnv"
)
