"""Lets a policy take a seat, as an `exec:` player."""

import base64
import json
import os
import sys
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from . import records
from .pipe import Json
from .records import ActionKind, Observation


def _request(action: Any, reply: Json, actions: ActionKind) -> Json:
    if actions == "placements":
        if np.ndim(action) > 0:
            raise TypeError(f"a policy must return one number, unless serve has actions='buttons'; not {action!r}")
        return {"command": "act", "action": int(action)}
    if question := reply["state"].get("question"):
        return {"command": "answer", "choice": [choice["enabled"] for choice in question["choices"]].index(True)}
    names = [*records.BUTTONS, *reply["actions"]]
    return {"command": "hold", "buttons": [name for name, is_held in zip(names, action, strict=True) if is_held]}


def serve(policy: Callable[[Observation], Any], actions: ActionKind = "placements") -> None:
    """Answers Pillbox until the game ends. `policy` gets the observations of `PillboxEnv`, and returns its actions.

    Stdout carries the answers, so from here on whatever the program prints goes to stderr.
    """
    with os.fdopen(os.dup(sys.stdout.fileno()), "w") as answers:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        for line in sys.stdin.buffer:
            reply = json.loads(line)
            dtype = records.dtype_of(reply["record"]["layout"])
            record = np.frombuffer(base64.b64decode(reply["record"]["base64"]), dtype)[0]
            if not record["legal"]:
                warnings.warn(
                    "the policy chose an action that the mask forbids: the first legal one was played", stacklevel=2
                )
            action = policy(records.observation(record, records.observation_keys(dtype, actions)))
            print(json.dumps(_request(action, reply, actions)), file=answers, flush=True)
