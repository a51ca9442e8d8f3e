"""A saved figure as PDF, with its lines and letters kept as such."""

import re
from xml.etree import ElementTree

from noisyor_core.errors import InputError
from noisyor_core.limits import refuse_above

MAX_SVG_CHARACTERS = 8_000_000

_PARTS = {
    *("svg", "g", "defs", "title", "text", "tspan", "image"),
    *("rect", "circle", "ellipse", "line", "path", "polygon", "polyline"),
    *("mask", "marker", "clipPath", "linearGradient", "pattern", "stop"),
}
_POINTS_A_UNIT = {"": 0.75, "px": 0.75, "mm": 72 / 25.4}


def svg_to_pdf(text: str) -> bytes:
    """The SVG comes from a browser, so only shapes, letters and its own pictures are drawn."""
    import vl_convert

    refuse_above(MAX_SVG_CHARACTERS, len(text), "characters in the figure", "Save it as PNG.")
    try:
        if "<!DOCTYPE" in text:
            raise ValueError("it has a document type")
        picture = ElementTree.fromstring(text)
        for parent in picture.iter():
            parent[:] = filter(_is_plain, parent)
        for side in "width", "height":  # the converter makes a point of each pixel
            [(size, unit)] = re.findall(r"^([\d.]+)(px|mm|)$", picture.get(side, ""))
            picture.set(side, str(float(size) * _POINTS_A_UNIT[unit]))
        return vl_convert.svg_to_pdf(ElementTree.tostring(picture, encoding="unicode"))
    except (ElementTree.ParseError, ValueError, RecursionError):
        raise InputError("The figure could not be made a PDF. Save it as SVG or PNG.") from None


def _is_plain(part: ElementTree.Element) -> bool:
    """An address would have the converter read a file or ask another server."""
    addresses = (value for name, value in part.items() if name.endswith("href"))
    return part.tag.rpartition("}")[2] in _PARTS and all(
        address.startswith("data:image/png;") for address in addresses
    )
