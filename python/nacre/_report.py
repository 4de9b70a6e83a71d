"""JSON objects with attributes."""

import copy
import functools
from collections.abc import Iterator
from typing import Any, get_args, get_type_hints


class Report:
    """A result. Its attributes are the keys of the command line's JSON."""

    def __init__(self, json: dict[str, Any]) -> None:
        self._json = json
        own: type = type(self)
        parts = _parts(own)
        for key, value in json.items():
            if key not in parts or value is None:
                setattr(self, key, value)
            elif isinstance(value, list):
                setattr(self, key, [parts[key](item) for item in value])
            else:
                setattr(self, key, parts[key](value))

    def to_dict(self) -> dict[str, Any]:
        """The result as dicts and lists, which `json.dumps` takes."""
        return copy.deepcopy(self._json)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and (type(self), self._json) == (type(other), other._json)

    def __repr__(self) -> str:
        fields = ", ".join(f"{key}={getattr(self, key)!r}" for key in self._json)
        return f"{type(self).__name__}({fields})"


@functools.cache
def _parts(report: type) -> dict[str, type[Report]]:
    """The attributes that are annotated as a report, as a list of them or as an optional one."""

    def reports(hint: object) -> Iterator[type[Report]]:
        for inner in get_args(hint):
            yield from reports(inner)
        if not get_args(hint) and isinstance(hint, type) and issubclass(hint, Report):
            yield hint

    return {key: part for key, hint in get_type_hints(report).items() for part in reports(hint)}
