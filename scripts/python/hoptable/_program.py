"""Runs the program: to build a table, or as a server that lives no longer than this process."""

import json
import logging
import os
import shutil
import subprocess
import tempfile
import weakref
from typing import IO, Any

from ._client import Error

Path = str | os.PathLike[str]

_GRACE_SECONDS = 5


def find(program: Path | None) -> str:
    """Returns the program in a form that holds in any working directory."""
    name = os.fspath(program or os.environ.get("HOPTABLE") or "hoptable")
    return os.path.abspath(name) if os.path.dirname(name) else name


def flag(name: str, value: object) -> list[str]:
    """Returns the flag with a value, or nothing for None."""
    return [] if value is None else [f"--{name}={value}"]


def build(program: str, flags: list[str], edges: IO[str] | None = None) -> None:
    """Runs `hoptable build`, with the edges as its standard input."""
    with tempfile.TemporaryFile() as errors:
        stdin = edges or subprocess.DEVNULL
        process = _start([program, "build", *flags], stdin=stdin, stdout=subprocess.DEVNULL, stderr=errors)
        try:
            process.wait()
        finally:
            _end(process)  # after Ctrl-C, it removes what it has written
        if process.returncode != 0:
            failure = _failure(program, process, errors)
            # The caller knows nothing of the file that the edges were written to.
            raise Error(failure.get("reason", failure["error"]) if edges else failure["error"])
        logging.getLogger("hoptable").info("%s", _read(errors))


class Server:
    """Runs `hoptable serve` on a free loopback port.

    Other users can reach the port, so the URL has a secret, which the server makes and sends through a pipe.
    The server watches a pipe from this process, which the system closes however the process ends.
    It inherits the file descriptors in `files`, and its `folder` is removed when it stops.
    """

    def __init__(
        self,
        program: str,
        path: str,
        flags: tuple[str, ...],
        *,
        files: tuple[int, ...] = (),
        folder: str | None = None,
    ) -> None:
        command = [program, "serve", f"--table={path}", "--listen=127.0.0.1:0", "--private", "--watch-stdin"]
        # A pipe for its errors could fill up. In its own session, Ctrl-C at a prompt leaves it running.
        with tempfile.TemporaryFile() as errors:
            process = _start(
                [*command, *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                pass_fds=files,
                start_new_session=True,
            )
            self.stop = weakref.finalize(self, _stop, process, os.getpid(), folder)
            assert process.stdout is not None
            with process.stdout:
                self.url: str = process.stdout.readline().decode().strip()
            if not self.url:
                self.stop()
                raise Error(_failure(program, process, errors)["error"])


def serve_and_remove(program: str, path: str, flags: tuple[str, ...]) -> Server:
    """Serves a table, and removes its folder as early as the system allows."""
    folder = os.path.dirname(path)
    if os.name != "posix":
        return Server(program, path, flags, folder=folder)
    # A file without a name is gone however its users end. The server gets no path,
    # since it would take up any table that another user then put there.
    with open(path, "rb") as file:
        shutil.rmtree(folder)
        return Server(program, f"/dev/fd/{file.fileno()}", flags, files=(file.fileno(),))


def _start(command: list[str], **options: Any) -> "subprocess.Popen[bytes]":
    """Tells the program who calls, so that it fails in JSON, and speaks of arguments instead of flags."""
    try:
        return subprocess.Popen(command, env=os.environ | {"HOPTABLE_CALLER": "python"}, **options)
    except OSError as error:
        raise Error(
            f"cannot run {command[0]}: {error.strerror}; put it on the PATH, or name it in HOPTABLE"
        ) from error


def _stop(process: "subprocess.Popen[bytes]", owner: int, folder: str | None) -> None:
    if os.getpid() != owner:
        return  # a forked process leaves the server to its parent
    _end(process)
    if folder is not None:
        shutil.rmtree(folder, ignore_errors=True)


def _end(process: "subprocess.Popen[bytes]") -> None:
    with process:
        process.terminate()  # closing a server's pipe is not enough: a forked process may hold it open
        try:
            process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()


def _read(errors: IO[bytes]) -> str:
    errors.seek(0)
    return errors.read().decode(errors="replace").strip()


def _failure(program: str, process: "subprocess.Popen[bytes]", errors: IO[bytes]) -> dict[str, str]:
    """Returns the fields of the program's error: the line after its notices, unless it has crashed."""
    text = _read(errors)
    try:
        return dict(json.loads(text.rpartition("\n")[2]))
    except (ValueError, TypeError):
        return {"error": text or f"{program} ended with code {process.returncode}"}
