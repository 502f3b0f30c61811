"""Starts `pillbox pipe` as a child process, and exchanges requests and replies with it.

Each request is one line of JSON on the child's stdin, and gets one line of JSON on its stdout, which binary records
may follow. The child exits when its stdin ends. Three things make this harder than it sounds:

- Ctrl-C goes to the terminal's whole process group. The child runs outside that group, so it survives an interrupt that
  Python catches.
- An interrupt can leave a request half written or a reply half read. The next `send` notices that a reply is still
  outstanding, and first discards everything up to a marker (`Pipe._resynchronize`).
- A forked worker inherits the child's stdin, and would hold a pipe open after we close it. So on Unix stdin is a
  socket, which can be shut down for all processes at once. Only the process that started the child does that.
"""

import contextlib
import importlib.metadata
import itertools
import json
import os
import shutil
import socket
import subprocess
import sys
import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np

from .records import Records, dtype_of

Json = dict[str, Any]


class PipeError(RuntimeError):
    """The program could not be started, or has stopped."""


class RequestError(PipeError):
    """The request was wrong, and the game is unchanged."""


class ScriptError(PipeError):
    """The mode or a bot failed, which ends that game."""


if sys.platform == "win32":

    class _Program:
        """The process, in a group of its own, so that a Ctrl-C that Python catches does not end it."""

        def __init__(self, command: list[str]) -> None:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,
            )

        def write(self, line: bytes) -> None:
            assert self.process.stdin
            self.process.stdin.write(line)
            self.process.stdin.flush()

        def stop(self) -> None:
            self.process.communicate()

else:

    class _Program:
        """The process, in a session of its own, so that a Ctrl-C that Python catches does not end it."""

        def __init__(self, command: list[str]) -> None:
            # Unlike a pipe, a socket can be shut down while forked workers still have copies of it.
            self._requests, child_end = socket.socketpair()
            self._requests.setblocking(True)
            child_end.setblocking(True)
            with child_end:
                self.process = subprocess.Popen(
                    command, stdin=child_end.fileno(), stdout=subprocess.PIPE, start_new_session=True
                )
            self._owner = os.getpid()

        def write(self, line: bytes) -> None:
            self._requests.sendall(line)

        def stop(self) -> None:
            with self._requests, self.process:
                # A forked worker closes only its own copies.
                if os.getpid() == self._owner:
                    with contextlib.suppress(OSError):
                        self._requests.shutdown(socket.SHUT_WR)
                    # The program may be waiting to write a reply that nobody has read.
                    assert self.process.stdout
                    self.process.stdout.read()


def _numpy_to_json(value: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"a request cannot hold {value!r}")


_ENCODER = json.JSONEncoder(default=_numpy_to_json)


def _installed_program() -> str | None:
    """The program that came in the wheel. Its folder is on the PATH only if the virtual environment is active."""
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        for file in importlib.metadata.files("pillbox-gym") or ():
            if file.name in ("pillbox", "pillbox.exe"):
                return os.path.normpath(str(file.locate()))
    return None


def find_program(program: str | None = None) -> str:
    """Returns the path of `program`. The default is PILLBOX, or else the wheel's program, or else the PATH's."""
    wanted = program or os.environ.get("PILLBOX") or _installed_program() or "pillbox"
    found = shutil.which(wanted)
    if found is None:
        raise PipeError(f"there is no program {wanted!r}: put pillbox on the PATH, or its path in PILLBOX")
    return found


def _checked(line: bytes) -> Json:
    reply: Json = json.loads(line)
    if "error" in reply:
        raise (ScriptError if reply["cause"] == "script" else RequestError)(reply["error"])
    return reply


class Pipe:
    """A connection to one `pillbox pipe` process. `program` is passed to `find_program`."""

    def __init__(self, mode: str, flags: Sequence[str] = (), program: str | None = None) -> None:
        self._program = _Program([find_program(program), "pipe", *flags, "--", mode])
        assert self._program.process.stdout
        self._replies = self._program.process.stdout
        self._awaits_reply = False
        #: The line before the latest records, and what it says. It is nearly always the same.
        self._header = b""
        self._record_bytes = 0
        self._dtype: np.dtype[Any] = np.dtype([])
        self._markers = itertools.count()
        self.close = weakref.finalize(self, self._program.stop)

    def _write(self, line: bytes) -> None:
        if not self.close.alive:
            raise PipeError("the environment has been closed")
        # If the program has stopped, the next read raises the error.
        with contextlib.suppress(ConnectionError):
            self._program.write(line)

    def _read(self) -> bytes:
        line = self._replies.readline()
        if not line:
            raise PipeError(f"pillbox has stopped with status {self._program.process.wait()}; it says why on stderr")
        return line

    def _resynchronize(self) -> None:
        """Discards what an interrupt left of a request or a reply.

        Sends an unknown command with a unique name, and skips replies up to the error that repeats that name.
        """
        marker = f"marker-{next(self._markers)}-end".encode()
        self._write(b'\n{"command": "' + marker + b'"}\n')
        while marker not in self._read():
            pass

    def send(self, request: Json) -> None:
        """Sends a request without waiting for the reply, so that several pipes can work at the same time."""
        line = _ENCODER.encode(request).encode() + b"\n"
        if self._awaits_reply:
            self._resynchronize()
        self._awaits_reply = True
        self._write(line)

    def receive(self) -> Json:
        line = self._read()
        self._awaits_reply = False
        return _checked(line)

    def ask(self, request: Json) -> Json:
        self.send(request)
        return self.receive()

    def ask_for_records(self, request: Json) -> Records:
        """Sends a `step` request, and returns the records of its reply as a structured array."""
        self.send(request)
        header = self._read()
        if header != self._header:
            self._awaits_reply = header.startswith(b'{"bytes"')
            reply = _checked(header)
            self._header = b""
            self._record_bytes = reply["bytes"]
            self._dtype = dtype_of(reply["layout"])
            self._header = header
        # A newline follows the records.
        data = self._replies.read(self._record_bytes + 1)
        if len(data) <= self._record_bytes:
            self._read()
        self._awaits_reply = False
        return np.frombuffer(data, self._dtype, self._record_bytes // self._dtype.itemsize)
