import pytest

from noisyor_core import Network, example
from noisyor_core.formats.scenario import Scenario
from noisyor_core.views.network.assumptions import checks


@pytest.mark.parametrize(
    ("scenario", "unmet"),
    [
        (Scenario(example("chain")), []),
        (Scenario(example("chain").replace(leak=0.1)), ["no leak"]),
        (Scenario(example("chain"), fan_in=1), ["Y1 has 2 parents"]),
        (Scenario(example("bad-bias")), ["p = 0.1111 is not good"]),
        (Scenario(example("twins")), ["Find a twin", "p = 0.6 is not good"]),
        (Scenario(Network([[0.25, 0.5], [0.25, 1]])), ["one weight per output"]),
        (Scenario(Network([[0.5, 1]] * 2, [0.2, 0.9], [0, 0.1])), ["0.2 to 0.9", "they differ"]),
        (Scenario(Network([[0.5]] * 7)), ["the limit is 6"]),
    ],
)
def test_each_unmet_assumption_is_named(scenario, unmet):
    sentences = [sentence for is_met, sentence in checks(scenario) if not is_met]
    assert len(sentences) == len(unmet)
    assert all(words in sentence for words, sentence in zip(unmet, sentences, strict=True))
