"""A network as a word in a link: its file, compressed, in URL-safe base 64."""

import base64
import json
import zlib

from noisyor_core.errors import InputError
from noisyor_core.formats.network_file import network_from_dict, network_to_dict
from noisyor_core.formats.strict_json import parse_json
from noisyor_core.limits import refuse_above
from noisyor_core.model.network import Network

MAX_PACKED_LENGTH = 24_000  # two networks must fit the 64 kB that the server takes as a request
MAX_UNPACKED_BYTES = 2**20

_PACKED = "z."
_TOO_LARGE = "too-large"


def is_packed(text: str) -> bool:
    return text.startswith(_PACKED) or text == _TOO_LARGE


def fits_link(network: Network) -> bool:
    """Whether a link can carry this network."""
    return packed(network) != _TOO_LARGE


def packed(network: Network) -> str:
    """Text for a link. If the network is too large, it is a word that says so on opening."""
    if (network.eta != 1).sum() > MAX_UNPACKED_BYTES // len('"Y":0,'):
        return _TOO_LARGE  # without first writing out millions of edges
    content = json.dumps(network_to_dict(network), separators=(",", ":")).encode()
    text = _PACKED + base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")
    fits = len(content) <= MAX_UNPACKED_BYTES and len(text) <= MAX_PACKED_LENGTH
    return text if fits else _TOO_LARGE


def unpacked(text: str, name: str) -> Network:
    """The network in a link's field of this name. Decompression stops at the limit."""
    if text == _TOO_LARGE:
        raise InputError(f"The {name} was too large for a link. Open its file on the Network page.")
    remedy = "Share it as a scenario file."
    refuse_above(MAX_PACKED_LENGTH, len(text), f"characters for the {name}", remedy)
    damaged = InputError(f"The {name} in the link is damaged or cut short. Copy the link again.")
    stream = zlib.decompressobj()
    try:
        compressed = base64.urlsafe_b64decode(text.removeprefix(_PACKED) + "==")
        content = stream.decompress(compressed, MAX_UNPACKED_BYTES + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    if len(content) > MAX_UNPACKED_BYTES:
        raise InputError(f"The {name} unpacks to over {MAX_UNPACKED_BYTES:,} bytes. {remedy}")
    if not stream.eof:
        raise damaged
    return network_from_dict(parse_json(content))
