"""Each link of the lesson plan opens on the words that the plan says are on screen."""

import json
import re
from pathlib import Path
from urllib.parse import parse_qsl

import pytest
from streamlit.testing.v1 import AppTest

ROOT = Path(__file__).parents[2]
PLAN = (ROOT / "docs/lesson-plan.md").read_text(encoding="utf-8")
ROWS = re.findall(
    r"^\| (\d+) \| \[.*?\]\(http://localhost:8501/(\w+)\?(.*?)\) \| (.*?) \|", PLAN, re.M
)


def words_on(app, page):
    if page == "learn" and len(app.session_state.films) == 1:
        [film] = app.session_state.films
        step = film.within(app.session_state.scenario.step)
        return film.part(range(step, step + 1))["frames"][0]["sentence"]
    sent = [json.loads(view.proto.json or "{}") for view in app.get("bidi_component")]
    written = [each.value for each in [*app.markdown, *app.subheader]]
    headings = [list(table.value.columns) for table in app.table]
    return json.dumps([sent, written, headings], ensure_ascii=False)


@pytest.mark.parametrize(("minute", "page", "query", "on_screen"), ROWS)
def test_a_link_lands_where_the_plan_says(minute, page, query, on_screen):
    app = AppTest.from_file(ROOT / "pages/shell.py", default_timeout=60)
    app.query_params.update(parse_qsl(query))
    app.run()
    assert not app.error
    app.switch_page(f"{page}.py").run()
    assert not app.error
    assert not app.exception
    assert on_screen in words_on(app, page)


def test_no_link_goes_unchecked_and_the_minutes_run_forward():
    assert PLAN.count("localhost:8501") == len(ROWS) + PLAN.count("localhost:8501/?tour=1)")
    minutes = [int(minute) for minute, *_ in ROWS]
    assert minutes == sorted(set(minutes))
    assert minutes[-1] < 50
