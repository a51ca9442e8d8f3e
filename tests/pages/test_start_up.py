import pytest
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from pages.ui.server.start_up import stay_offline


@pytest.mark.parametrize(("prepare", "asks"), [(stay_offline, False), (lambda: None, True)])
def test_refusing_another_site_asks_nobody(monkeypatch, prepare, asks):
    asked = []
    monkeypatch.setattr(net_util, "_make_blocking_http_get", lambda url, **_: asked.append(url))
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: None)
    monkeypatch.setattr(net_util, "get_external_ip", net_util.get_external_ip.__wrapped__)
    prepare()
    assert not is_url_from_allowed_origins("http://other.example")
    assert bool(asked) == asks
