"""The way to a table's server, from this process or from one that gets a pickled copy."""

import functools
import json
import os
from typing import Any, NamedTuple

from ._client import Client, Error, Request
from ._names import Names, Objects, names_of
from ._program import Server


class File(NamedTuple):
    """A table's file, and the program that can serve it, with its flags."""

    program: str
    path: str
    flags: tuple[str, ...]


# Servers of temporary tables that have been pickled. Copies may need one after the original is forgotten.
_lent: set[Server] = set()


class Session:
    """Holds the connections to a table, and knows how it names its states.

    `origin` is where a copy finds the table: in a file, or at a URL. Closing stops `server`, so a
    copy has none. A copy does nothing until its first question, because an error during unpickling
    leaves a `multiprocessing.Pool` waiting for ever.
    """

    def __init__(
        self,
        origin: File | str,
        objects: Objects | None = None,
        timeout: float | None = None,
        server: Server | None = None,
    ) -> None:
        self._origin = origin
        self._objects = objects or {}
        self._timeout = timeout
        self._server = server
        self._client = Client(server.url, timeout) if server else None
        self._names: tuple[str | None, Names] | None = None  # with the edition that they are of
        self._shared: Server | None = None  # runs as long as the cache or a copy holds it
        self._closed = False

    def __reduce__(self) -> tuple[Any, ...]:
        self._check_open()
        if self._server is not None and not isinstance(self._origin, File):
            _lent.add(self._server)
        return Session, (self._origin, self._objects, self._timeout)

    def close(self) -> None:
        self._closed = True
        if self._client is not None:
            self._client.close()
        if self._server is not None:
            self._server.stop()
            _lent.discard(self._server)

    @property
    def client(self) -> Client:
        if self._client is None:
            self._client = Client(self._find_url(), self._timeout)
        return self._client

    @property
    def names(self) -> Names:
        """The names of the table that answered last, which change if it is rebuilt."""
        if self._names is None or self._names[0] != self.client.edition:
            editions: set[str] = set()
            info = json.loads(self.send(Request("info"), editions))
            self._names = min(editions, default=None), names_of(info, self._objects)
        return self._names[1]

    def send(self, request: Request, editions: set[str]) -> bytes:
        self._check_open()
        return self.client.send(request, editions)

    def _check_open(self) -> None:
        if self._closed:
            raise ValueError("the table is closed")

    def _find_url(self) -> str:
        if not isinstance(self._origin, File):
            return self._origin
        try:
            stat = os.stat(self._origin.path)
        except OSError as error:
            raise Error(f"{self._origin.path}: {error.strerror}") from error
        self._shared = _shared_server(self._origin, (os.getpid(), stat.st_ino, stat.st_mtime_ns))
        return self._shared.url


@functools.lru_cache(maxsize=4)
def _shared_server(file: File, _version: tuple[int, ...]) -> Server:
    """Lets the copies in one process share a server, since a pool unpickles one for each task."""
    return Server(*file)
