"""Requests to a server, and their errors."""

import contextlib
import http.client
import json
import os
import time
import urllib.parse
import weakref
from typing import NamedTuple

JSON, NPY = "application/json", "application/x-npy"

_BUSY_SECONDS = 60
_RETRY_SECONDS = 1
_FAR_ADVICE = '; t.snap(points)["far"] marks all such points, and snap= sets the limit'


class Error(Exception):
    """The program failed, or its server could not be reached or refused with an HTTP `status`.

    A refusal has the server's `cause`. One about an item has the name of its `list`, its `index`
    there, and the `reason` alone. A point that is too far from a road has the `metres` to it.
    """

    cause: str | None = None
    list: str | None = None
    index: int | None = None
    reason: str | None = None
    metres: float | None = None

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status

    def move(self, index: int) -> None:
        """Gives the item another index, and says so in the message."""
        self.index = index
        self.args = (f"{self.list}[{index}]: {self.reason}",)


class UnknownStateError(Error, LookupError):
    """The table has no state of that name, or no road near that point."""


class Request(NamedTuple):
    """A POST if it has a body, and else a GET. The route follows /v1/, and may have a query."""

    route: str
    body: bytes | None = None
    content_type: str = JSON
    accept: str = JSON


class Client:
    """Keeps connections open between requests. Threads and forked processes may share it.

    Unlike urllib, http.client never goes through a proxy that the environment names.
    Errors leave out the URL's path, which may be a secret.
    """

    def __init__(self, url: str, timeout: float | None) -> None:
        parts = urllib.parse.urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError(f"{url!r} is not a URL such as http://127.0.0.1:8080")
        self.url = url
        self.edition: str | None = None  # of the table that gave the latest answer
        self._parts = parts
        self._timeout = timeout
        self._idle: dict[int, list[http.client.HTTPConnection]] = {}  # by process
        weakref.finalize(self, _close, self._idle)

    def close(self) -> None:
        _close(self._idle)

    def send(self, request: Request, editions: set[str]) -> bytes:
        """Returns the body of the answer.

        The requests for the parts of one answer share `editions`, so that two tables are never mixed.
        """
        try:
            response, answer = self._send_when_free(request)
        except (OSError, http.client.HTTPException) as error:
            raise Error(f"no answer from {self._parts.netloc}: {error}") from error
        status = response.status
        if edition := response.getheader("Hoptable-Edition"):
            self.edition = edition
            editions.add(edition)
        if len(editions) > 1:
            raise Error("the table was rebuilt in the middle of the answer: ask again")
        if status == http.client.OK:
            return answer
        raise self._refusal(status, answer)

    def _refusal(self, status: int, answer: bytes) -> Error:
        try:
            fields = json.loads(answer)
            message, cause = str(fields["error"]), fields.get("cause")
        except (ValueError, LookupError, TypeError):
            return Error(f"{self._parts.netloc} answers with status {status}: {answer[:200]!r}", status)
        if cause == "far_point" and "reason" in fields:
            message += _FAR_ADVICE
            fields["reason"] += _FAR_ADVICE
        error = (UnknownStateError if cause in ("unknown_state", "far_point") else Error)(message, status)
        for name in "cause", "list", "index", "reason", "metres":
            setattr(error, name, fields.get(name))
        return error

    def _send_when_free(self, request: Request) -> tuple[http.client.HTTPResponse, bytes]:
        """Asks a busy server again, for a while: other threads may have taken its memory."""
        deadline = time.monotonic() + min(self._timeout or _BUSY_SECONDS, _BUSY_SECONDS)
        while True:
            response, answer = self._send(request)
            if response.status != http.client.SERVICE_UNAVAILABLE or time.monotonic() > deadline:
                return response, answer
            time.sleep(_RETRY_SECONDS)

    def _send(self, request: Request) -> tuple[http.client.HTTPResponse, bytes]:
        idle = self._idle.setdefault(os.getpid(), [])
        while True:
            try:
                connection, reused = idle.pop(), True
            except IndexError:
                connection, reused = self._connect(), False
            try:
                self._write(connection, request)
                response = connection.getresponse()
                answer = response.read()
            except BaseException as error:
                connection.close()  # which stops the work, after Ctrl-C too
                # The server closes idle connections, and any question is safe to repeat.
                if not (reused and isinstance(error, ConnectionError)):
                    raise
            else:
                idle.append(connection)
                return response, answer

    def _write(self, connection: http.client.HTTPConnection, request: Request) -> None:
        method = "GET" if request.body is None else "POST"
        path = f"{self._parts.path.rstrip('/')}/v1/{request.route}"
        headers = {"Accept": request.accept, "Content-Type": request.content_type}
        # A server that refuses a long body hangs up without reading it, and its answer says why.
        with contextlib.suppress(BrokenPipeError, ConnectionResetError):
            connection.request(method, path, request.body, headers)

    def _connect(self) -> http.client.HTTPConnection:
        kind = http.client.HTTPSConnection if self._parts.scheme == "https" else http.client.HTTPConnection
        connection = kind(self._parts.netloc, timeout=self._timeout)
        connection.connect()
        return connection


def _close(idle: dict[int, list[http.client.HTTPConnection]]) -> None:
    for connection in idle.pop(os.getpid(), []):
        connection.close()
