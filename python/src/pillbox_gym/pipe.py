"""A running `pillbox pipe`."""

import contextlib
import json
import os
import shutil
import subprocess
import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np

Json = dict[str, Any]


class PipeError(RuntimeError):
    """The program could not be started, or has stopped."""


class RequestError(PipeError):
    """The request was wrong, and the game is as it was."""


class ScriptError(PipeError):
    """The mode or a bot failed, which ends that game."""


def _stop(process: "subprocess.Popen[bytes]") -> None:
    # Leaving a process's context closes its pipes and waits for it. A request may still be unsent.
    with contextlib.suppress(BrokenPipeError), process:
        pass


def _plain(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"a request cannot hold {value!r}")


class Pipe:
    """`program` is the binary. Unless it is given, that is what PILLBOX names, or else `pillbox` on the PATH."""

    def __init__(self, mode: str, flags: Sequence[str] = (), program: str | None = None) -> None:
        wanted = program or os.environ.get("PILLBOX") or "pillbox"
        found = shutil.which(wanted)
        if found is None:
            raise PipeError(f"there is no program {wanted!r}: put pillbox on the PATH, or its path in PILLBOX")
        process = subprocess.Popen([found, "pipe", *flags, "--", mode], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdin and process.stdout
        self._process, self._requests, self._replies = process, process.stdin, process.stdout
        self._unanswered = 0
        self.close = weakref.finalize(self, _stop, process)

    def send(self, request: Json) -> None:
        """Returns at once, so that several pipes can work at the same time."""
        # The reply to a request that was interrupted must not be taken for this one's.
        while self._unanswered:
            self._read()
        with contextlib.suppress(BrokenPipeError):
            self._requests.write(json.dumps(request, default=_plain).encode() + b"\n")
            self._requests.flush()
        self._unanswered += 1

    def _read(self) -> bytes:
        line = self._replies.readline()
        self._unanswered -= 1
        return line

    def receive(self) -> Json:
        line = self._read()
        if not line:
            raise PipeError(f"pillbox has stopped with status {self._process.wait()}; it says why on stderr")
        reply: Json = json.loads(line)
        if "error" in reply:
            raise (ScriptError if reply["cause"] == "script" else RequestError)(reply["error"])
        return reply

    def ask(self, request: Json) -> Json:
        self.send(request)
        return self.receive()
