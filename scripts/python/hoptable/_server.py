"""A server that lives no longer than this process."""

import os
import subprocess
import tempfile
import weakref

from ._client import Error

_GRACE_SECONDS = 5


class Server:
    """Runs `hoptable serve` on a free loopback port.

    Other users can reach the port, so the URL has a secret, which the server makes and sends through a pipe.
    The server watches a pipe from this process, which the system closes however the process ends.
    """

    def __init__(self, path: str, program: str) -> None:
        command = [program, "serve", f"--table={path}", "--listen=127.0.0.1:0", "--private", "--watch-stdin"]
        # A pipe for its errors could fill up. In its own session, Ctrl-C at a prompt leaves it running.
        with tempfile.TemporaryFile() as errors:
            try:
                process = subprocess.Popen(
                    command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    start_new_session=True,
                )
            except OSError as error:
                raise Error(
                    f"cannot run {program}: {error.strerror}; put it on the PATH, or name it in HOPTABLE"
                ) from error
            self.stop = weakref.finalize(self, _stop, process, os.getpid())
            assert process.stdout is not None
            with process.stdout:
                self.url = process.stdout.readline().decode().strip()
            if not self.url:
                self.stop()
                errors.seek(0)
                message = errors.read().decode(errors="replace").strip().removeprefix("hoptable: ")
                raise Error(message or f"{program} ended with code {process.returncode}")


def _stop(process: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() != owner:
        return  # a forked process leaves the server to its parent
    with process:
        process.terminate()  # a forked process may hold the pipe open
        try:
            process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
