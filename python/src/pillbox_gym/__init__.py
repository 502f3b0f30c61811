"""Pillbox as a Gymnasium and a PettingZoo environment. Importing this registers `Pillbox-v0`."""

import gymnasium

from .env import PillboxEnv
from .parallel import PillboxParallelEnv, parallel_env
from .pipe import Pipe, PipeError, RequestError, ScriptError, find_program
from .serving import serve
from .vector import PillboxVectorEnv

__all__ = [
    "PillboxEnv",
    "PillboxParallelEnv",
    "PillboxVectorEnv",
    "Pipe",
    "PipeError",
    "RequestError",
    "ScriptError",
    "find_program",
    "parallel_env",
    "serve",
]

gymnasium.register(
    "Pillbox-v0", entry_point="pillbox_gym:PillboxEnv", vector_entry_point="pillbox_gym:PillboxVectorEnv"
)
