import base64
import io
import re

import pytest
from PIL import Image

from noisyor_core import InputError
from noisyor_core.views.pdf import svg_to_pdf


def picture(inside=""):
    size = 'width="85mm" height="42.5mm" viewBox="0 0 200 100"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{inside}</svg>'


def test_a_pdf_has_the_figures_size_and_keeps_letters_as_letters():
    pdf = svg_to_pdf(picture('<text x="9" y="50" font-family="sans-serif">η = 0.5</text>'))
    [box] = re.findall(rb"/MediaBox \[([\d. ]+)\]", pdf)
    assert [float(x) * 25.4 / 72 for x in box.split()] == pytest.approx([0, 0, 85, 42.5], abs=0.1)
    assert b"/FontFile" in pdf


def test_only_a_figures_own_pictures_are_drawn(tmp_path):
    file = io.BytesIO()
    Image.new("RGB", (4, 4), "red").save(file, "png")
    (tmp_path / "private.png").write_bytes(file.getvalue())
    own = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
    for address, is_drawn in (own, True), (tmp_path / "private.png", False):
        pdf = svg_to_pdf(picture(f'<image href="{address}" width="9" height="9"/>'))
        assert (b"/Subtype /Image" in pdf) == is_drawn


@pytest.mark.parametrize("text", ["", "<svg/>", "<!DOCTYPE svg>" + picture(), picture("<g>")])
def test_what_is_no_figure_is_refused(text):
    with pytest.raises(InputError, match="could not be made a PDF"):
        svg_to_pdf(text)
