"""Writes the arguments about roads as the program's flags, and leaves it to judge their values."""

import datetime
import os
from collections.abc import Iterable, Mapping

from ._program import Path, flag


def build_flags(
    *,
    profile: Path | None,
    vehicle: Mapping[str, float] | None,
    speed: float | None,
    avoid: str | Iterable[str],
    shortest: bool,
    at: datetime.datetime | str | None,
    changes: Path | Iterable[Path],
    skip_unknown: bool,
    drive_on: str | None,
) -> list[str]:
    flags = flag("profile", None if profile is None else os.fspath(profile))
    flags += flag("vehicle", _vehicle(vehicle))
    flags += flag("speed", speed)
    flags += flag("at", _time(at))
    flags += flag("drive-on", drive_on)
    flags += _switch("shortest", shortest)
    flags += [f"--avoid={kind}" for kind in ([avoid] if isinstance(avoid, str) else avoid or ())]
    paths = [changes] if isinstance(changes, str | os.PathLike) else list(changes or ())
    flags += [f"--changes={os.path.abspath(path)}" for path in paths]
    if paths:  # else there is nothing to skip
        flags += _switch("skip-unknown", skip_unknown)
    return flags


def serve_flags(*, snap: float | None, kerb: bool) -> tuple[str, ...]:
    return *flag("snap", snap), *_switch("kerb", kerb)


def _switch(name: str, value: bool) -> list[str]:
    if value not in (None, True, False):
        raise TypeError(f"{name.replace('-', '_')} is True or False, not {value!r}")
    return [f"--{name}"] if value else []


def _vehicle(vehicle: Mapping[str, float] | None) -> str | None:
    if vehicle is not None and not isinstance(vehicle, Mapping):
        raise TypeError(f"vehicle is a dict such as {{'height': 3.5, 'weight': 7.5}}, not {vehicle!r}")
    return ",".join(f"{key}={size}" for key, size in vehicle.items()) if vehicle else None


def _time(at: datetime.datetime | str | None) -> str | None:
    if at is None or isinstance(at, str):
        return at
    if not isinstance(at, datetime.datetime):
        raise TypeError(f"at is a datetime, or text such as '2027-01-12T08:00', not {at!r}")
    if at.tzinfo is not None:  # a map does not say which zone it is in
        raise ValueError(
            f"at is the local time on the map, without a zone: convert {at}, and drop its tzinfo"
        )
    return at.isoformat(timespec="seconds")
