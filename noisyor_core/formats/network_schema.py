"""The keys and types of a network file. Only reading needs it, and pydantic is slow to import."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from noisyor_core.errors import InputError


class _Record(BaseModel):
    # A misspelt "leak" must not pass as no leak.
    model_config = ConfigDict(extra="forbid", strict=True)


class _Input(_Record):
    name: str
    p_off: Any = None
    eta: dict[str, Any]


class NetworkFile(_Record):
    format: str
    version: int
    p_off: Any = None
    leak: Any = 0
    outputs: list[str] = Field(fail_fast=True)
    inputs: list[_Input] = Field(fail_fast=True)


def validated(content: object) -> NetworkFile:
    try:
        return NetworkFile.model_validate(content)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ", ".join(f"item {x + 1}" if isinstance(x, int) else f'"{x}"' for x in fault["loc"])
        wording = {
            "missing": "is missing",
            "extra_forbidden": "is not a known key",
            "model_type": 'should be an object with "name" and "eta"',
        }
        problem = wording.get(fault["type"], fault["msg"].removeprefix("Input "))
        raise InputError(f"In the network file, {where} {problem}.") from None
