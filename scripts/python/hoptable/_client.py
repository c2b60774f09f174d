"""Requests to a server, and their errors."""

import http.client
import json
import os
import time
import urllib.parse
import weakref

_BUSY_SECONDS = 60
_RETRY_SECONDS = 1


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

    def request(
        self, route: str, editions: set[str], body: bytes | None = None, accept: str = "application/json"
    ) -> bytes:
        """Sends a POST if there is a body, and else a GET.

        The requests for the parts of one answer share `editions`, so that two tables are never mixed.
        """
        path = f"{self._parts.path.rstrip('/')}/v1/{route}"
        try:
            response, answer = self._send_when_free(path, body, accept)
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
        error = (UnknownStateError if cause in ("unknown_state", "far_point") else Error)(message, status)
        for name in "cause", "list", "index", "reason", "metres":
            setattr(error, name, fields.get(name))
        return error

    def _send_when_free(
        self, path: str, body: bytes | None, accept: str
    ) -> tuple[http.client.HTTPResponse, bytes]:
        """Asks a busy server again, for a while: other threads may have taken its memory."""
        deadline = time.monotonic() + min(self._timeout or _BUSY_SECONDS, _BUSY_SECONDS)
        while True:
            response, answer = self._send(path, body, accept)
            if response.status != http.client.SERVICE_UNAVAILABLE or time.monotonic() > deadline:
                return response, answer
            time.sleep(_RETRY_SECONDS)

    def _send(self, path: str, body: bytes | None, accept: str) -> tuple[http.client.HTTPResponse, bytes]:
        idle = self._idle.setdefault(os.getpid(), [])
        headers = {"Accept": accept, "Content-Type": "application/json"}
        while True:
            try:
                connection, reused = idle.pop(), True
            except IndexError:
                connection, reused = self._connect(), False
            try:
                connection.request("GET" if body is None else "POST", path, body, headers)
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

    def _connect(self) -> http.client.HTTPConnection:
        kind = http.client.HTTPSConnection if self._parts.scheme == "https" else http.client.HTTPConnection
        return kind(self._parts.netloc, timeout=self._timeout)


def _close(idle: dict[int, list[http.client.HTTPConnection]]) -> None:
    for connection in idle.pop(os.getpid(), []):
        connection.close()
