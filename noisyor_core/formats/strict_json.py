"""JSON from users: measured before it is parsed, and with no key dropped in silence."""

import json
from collections import Counter
from typing import Any

from noisyor_core.errors import InputError
from noisyor_core.limits import MAX_FILE_BYTES, refuse_above

# Parsed, "[]," takes 25 times its size. No network within the limits comes near these counts.
_MOST_MARKS = {"[": 200_000, "{": 200_000, ",": 12_000_000}
_MOST_KEYS = 100_000
_REMEDY = "Use a smaller file."


def parse_json(content: bytes | str) -> object:
    """Read JSON, refusing a key that stands twice, where JSON would drop one silently."""
    refuse_above(MAX_FILE_BYTES, len(content), "or more bytes", _REMEDY)
    for mark, most in _MOST_MARKS.items():
        count = content.count(mark) if isinstance(content, str) else content.count(ord(mark))
        refuse_above(most, count, f'"{mark}" marks in the JSON', _REMEDY)
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"The file is not valid JSON: {error.msg} at {where}.") from None
    except UnicodeDecodeError:
        raise InputError("The file is not JSON in UTF-8. Save it as UTF-8 text.") from None
    except (ValueError, RecursionError):
        raise InputError("The file's JSON nests too deeply or holds too long a number.") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    refuse_above(_MOST_KEYS, len(pairs), "keys in one object", _REMEDY)
    content = dict(pairs)
    if len(content) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"The key {key!r} stands twice in one object. Keep one.")
    return content
