"""The article teaches in order, and what its prose says about its figures is true."""

import shutil
from urllib.parse import parse_qsl

import numpy as np
import pytest

from noisyor_core import compare, equivalent, random
from noisyor_core.formats.scenario import scenario_from_query
from noisyor_core.views.article import cast
from noisyor_core.views.article.chapters import Article, figures_in
from noisyor_core.views.article.facts import exact_run, most_seqs
from noisyor_core.views.article.figure import Figure
from noisyor_core.views.article.figures import FIGURES, figure_data, roots
from noisyor_core.views.article.glossary import TEXT
from noisyor_core.views.article.markup import descendants, elements, text_of

ARTICLE = Article()
FIGURE_NODES = {
    name: node
    for chapter in ARTICLE.names
    for name, node in figures_in(elements(ARTICLE.chapter(chapter))).items()
}
_NOT_WORDS = {"class", "states", "kind", "name", "style", "summary", "colour", "dial", "data-title"}


def with_class(node, name):
    return [each for each in descendants(node) if name in each[1].get("class", "").split()]


def words_and_symbols(value):
    """All that a reader can meet in a node or a figure's frames, in order."""
    if isinstance(value, str):
        yield value, False
    elif isinstance(value, dict):
        for key, each in value.items():
            if key not in _NOT_WORDS:
                yield from words_and_symbols(each)
    elif isinstance(value, list | tuple):
        if len(value) < 2 or not isinstance(value[0], str) or not isinstance(value[1], dict):
            for each in value:
                yield from words_and_symbols(each)
        elif "data-symbol" in value[1]:
            yield value[2], True
        elif value[0] != "nav":
            yield from words_and_symbols(value[2:])


def used_too_early(article, with_figures=True):
    faults, glossary = set(), article.glossary
    for number, chapter in enumerate(article.names):
        shown = [article.chapter(chapter)]
        for name in figures_in(elements(shown[0])) if with_figures else ():
            figure = FIGURES[name]()
            if isinstance(figure, Figure):
                shown += [figure.frames, [each.dial.label for each in figure.controls.values()]]
        for text, is_symbol in set(words_and_symbols(shown)):
            if is_symbol:
                terms = [(text, glossary.by_symbol.get(text))]
            else:
                terms = [(piece, term) for piece, term in glossary.split(text) if term]
            taught = article.names[: number + 1]
            faults |= {
                (chapter, word) for word, term in terms if not term or term.chapter not in taught
            }
    return faults


def test_no_word_or_symbol_comes_before_its_chapter():
    assert not used_too_early(ARTICLE)


def test_that_check_catches_an_early_word_an_early_symbol_and_an_unknown_one(tmp_path):
    text = shutil.copytree(TEXT, tmp_path / "text")
    with (text / "03-puzzle.md").open("a", encoding="utf-8") as chapter:
        chapter.write("\nAsk SEQs until $\\alpha < z$.\n")
    found = used_too_early(Article(text), with_figures=False)
    assert found == {("puzzle", "SEQs"), ("puzzle", "α"), ("puzzle", "z")}


def test_a_word_is_first_used_where_it_is_defined():
    for term in ARTICLE.glossary.terms:
        if term.written:
            nodes = list(descendants(ARTICLE.chapter(term.chapter)))
            first = next(n for n, each in enumerate(nodes) if each[1].get("data-term") == term.key)
            assert nodes[first - 1] == ["strong", {}, nodes[first]], term.name


def test_every_figure_is_used_and_has_at_most_two_controls_besides_a_proofs_steps():
    assert FIGURE_NODES.keys() == FIGURES.keys()
    proofs = []
    for name, node in FIGURE_NODES.items():
        dials = [each for each in figure_data(name) if isinstance(each, dict) and "count" in each]
        for steps in with_class(node, "steps"):
            proofs.append(name)
            assert dials.pop(0)["count"] == len(elements(steps)), name
        assert len(dials) <= 2, name
    assert proofs == ["lemma-3-1", "theorem-3-2", "lemma-4-1", "theorem-4-2"]


def test_each_question_has_one_right_answer_and_a_reason_for_each():
    asked = {name: with_class(ARTICLE.chapter(name), "question") for name in ARTICLE.names}
    assert all(asked[name] for name in ("explaining-away", "polynomials", "biases"))
    for question in (each for own in asked.values() for each in own):
        answers = [each for each in elements(question) if each[0] == "details"]
        assert len(with_class(question, "right")) == 1 < len(answers)
        assert all(len(text_of(elements(each)[1])) > 40 for each in answers)


@pytest.mark.parametrize("chapter", ARTICLE.names[1:])
def test_each_chapter_opens_an_example(chapter):
    [example] = with_class(ARTICLE.chapter(chapter), "example")
    page, _, query = elements(example)[0][1]["href"].removeprefix("app:").partition("?")
    assert (TEXT.parents[2] / "pages" / f"{page}.py").is_file()
    assert not scenario_from_query(dict(parse_qsl(query)))[1]


def test_explaining_away_gives_the_chances_of_bayes_rule():
    # Fever's parents are Flu and Measles. A rash needs Measles, and is then independent of Flu.
    one, both = 1 - 0.25, 1 - 0.25**2
    with_flu, without = 0.3 * (0.7 * one + 0.3 * both), 0.7 * 0.3 * one
    text = " ".join(text_of(ARTICLE.chapter("explaining-away")).split())
    assert f"both rise to {with_flu / (with_flu + without):.0%}" in text
    assert f"To {0.3 * both / (0.3 * both + 0.7 * one):.0%}." in text


def sentences(name, panel):
    frames = FIGURES[name]().frames[panel]
    return ["".join(text for text, _ in words_and_symbols(frame)) for frame in frames]


def test_the_proofs_figures_show_what_their_steps_say():
    assert cast.CROWDED.fan_in == 4
    last = "The block feeds Fever, feeds Aches and does not feed Cough. Survivors: 4 → 3 → 2."
    assert sentences("lemma-3-1", 1)[3] == last
    assert "Fever, Cough33 − 1 = 2" in sentences("lemma-4-1", 1)[-1]
    *_, split = sentences("one-output", 1)
    assert split.startswith("Cough takes 1 from A, 0 from B and 1 from C.")


@pytest.mark.parametrize("step", [2, 3, 4])
def test_the_small_values_stay_inside_the_windows(step):
    grid = np.linspace(0, 1, 2001)
    for root, alpha in [(0.2, 0.02), (0.55, 0.01), (0.8, 0.0001)]:
        for own in roots._polynomials(step, root):
            is_small = 4 * np.abs(grid[:, None] - own).prod(axis=1) <= alpha
            drawn = sum(end - start for start, end in roots._small(own, alpha))
            assert drawn == pytest.approx(is_small.mean(), abs=0.002)
            nearest = np.abs(grid[is_small, None] - np.real(own)).min(axis=1)
            assert (nearest <= roots._reach(alpha)).all()


@pytest.mark.parametrize("fan_in", [1, 2, 3])
def test_our_count_of_seqs_holds(fan_in):
    for seed in range(5):
        network = random(inputs=fan_in, outputs=4, fan_in=fan_in, eta=[0.25, 0.5], seed=seed)
        assert exact_run(network).queries <= most_seqs(network)


def test_the_mirror_images_are_twins_only_with_two_weights():
    assert equivalent(*cast.twins(0.25, 0.25))
    found = compare(*cast.twins(0.25, 0.6))
    assert (found.equivalent, found.same_polynomials) == (False, True)


def test_unequal_biases_break_the_papers_learner_and_not_the_free_one():
    equal, *_, widest = sentences("unequal", 0)
    assert equal.count("the exact wiring") == 2
    assert widest.index("wrong") < widest.index("The free learner") < widest.index("the exact")
