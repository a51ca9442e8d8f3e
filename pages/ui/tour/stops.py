"""The paper in eleven stops. Each has one idea and one thing to try, on a real page."""

from collections.abc import Callable
from dataclasses import dataclass, field

from noisyor_core.formats.scenario import Scenario
from noisyor_core.model.examples import example
from noisyor_core.paper.events import CandidatesTried, Purpose
from noisyor_core.views.learn.film import Film
from noisyor_core.views.learn.runs import traced_run
from noisyor_core.views.learn.steps import Steps


@dataclass(frozen=True)
class Stop:
    title: str
    section: str
    idea: str
    task: str
    page: str
    points_at: str
    """A CSS selector for the part of the page that is ringed and brought into view."""
    setting: Scenario = field(default_factory=Scenario)
    step: Callable[[Steps], int] | None = None
    buttons: dict[str, bool] = field(default_factory=dict)
    """Views that no scenario holds: words on a button, and whether it is to be down."""

    def scenario(self) -> Scenario:
        if self.step is None:
            return self.setting
        return self.setting.replace(step=self.step(Film(traced_run(self.setting, None)).steps))


def _last(steps: Steps) -> int:
    return steps.count - 1


def _first_no_about_a_block(steps: Steps) -> int:
    return next(
        start
        for start, moment in zip(steps.starts, steps.moments, strict=True)
        if isinstance(moment.event, CandidatesTried)
        and moment.event.purpose is Purpose.SPLIT
        and moment.queries > 1
    )


def _first_split(steps: Steps) -> int:
    return steps.splits()[0]


_TWINS = example("twins")

STOPS = (
    Stop(
        "Hidden causes",
        "2",
        "A doctor sees only symptoms, the outputs: one row of 0s and 1s for each patient. The "
        "diseases behind them, the inputs, are hidden. From the rows alone, can you tell how many "
        "diseases there are, and which causes what?",
        "Make a guess, then switch off “Hide the inputs” to lift the cover.",
        "sample",
        ".story .card",
        buttons={"Hide the inputs": True},
    ),
    Stop(
        "One draw",
        "2",
        "Each row is made by chance. Every input is off with chance p. An input that is on sets "
        "off its outputs, but each edge fails with chance η: that is the noise. An output is on "
        "if any edge into it fires: that is the OR.",
        "Press the → key twice, and find the edge that fails (✕).",
        "sample",
        ".story .card",
        buttons={"Hide the inputs": False, "Inputs flip": True},
    ),
    Stop(
        "What can be known",
        "3.1",
        "Given p, η and 4,000 rows, the paper's learner has found all four causes and every edge "
        "(left) of the true network, the target (right). It cannot know the causes' names, which "
        "are filled in for you: swap two names and no row would change.",
        "Press Play to watch it start from nothing. The next stops explain how it works.",
        "learn",
        ".player :is(.learned, .note)",
        step=_last,
    ),
    Stop(
        "Blocks",
        "3.1",
        "The learner takes in one output at a time. With only these three, Cold and Hay fever "
        "have the very same edges. Inputs that are wired alike form a block, and share a colour "
        "and a letter.",
        "Drag from Cold's circle to the square of Aches, and watch their block come apart.",
        "network",
        ".editor > .card:first-child",
        Scenario(example("diseases").subnetwork([0, 1, 2])),
    ),
    Stop(
        "Names",
        "3.1",
        "You cannot point at a hidden block, but you can name it by outputs. Hay fever is “a "
        "parent of Sneezing and of Red eyes”. If no output has more than k parents, k outputs "
        "are always enough for a name. This k is the fan-in: here, 2.",
        "Click Cold in the list of blocks at the bottom, and watch its name narrow the inputs.",
        "network",
        ".editor .blocks",
        buttons={"S(Sneezing) ∩ S(Red eyes)": True},
    ),
    Stop(
        "An SEQ",
        "3",
        "To add an output, the learner guesses the wiring of just a few outputs and asks “is this "
        "right?”: a subnetwork equivalence query, or SEQ. For now an oracle that knows the target "
        "answers. This guess, a new cause for Aches, gets NO.",
        "Press Step to ask about the next candidate.",
        "learn",
        ".player .round",
        Scenario(oracle="exact"),
        _first_no_about_a_block,
    ),
    Stop(
        "A split",
        "3.2",
        "The YES showed that only one of Fever's two parents feeds Aches, so their block splits "
        "in two. Each question holds only a block's short name and the new output, so it stays "
        "small however large the network grows.",
        "Press “Next split” to see Cough tell two more causes apart.",
        "learn",
        ".player :is(.learned, .blocks)",
        Scenario(oracle="exact"),
        _first_split,
    ),
    Stop(
        "Counting gives Q_Y",
        "4.1",
        "Real data come with no oracle, so count instead. Q_Y is the chance that all the outputs "
        "in a set Y are off. Each wiring predicts it by a formula, and the share of such rows "
        "settles on the true value. A guess that predicts wrongly gets NO.",
        "Add Cough to the set Y. The count and the formula move together.",
        "sample",
        ".st-key-settling",
        Scenario(subset=(0, 1)),
    ),
    Stop(
        "Twins",
        "4.1",
        "Counting can fail. These two networks are wired differently, yet every Q_Y is the same "
        "at every p, so no data can tell them apart. It takes edges with different η: when all "
        "edges share one η, the paper proves that there are no twins.",
        "Drag the slider for p. The solid curve and the dashed one never part.",
        "polynomials",
        ".two-networks :is(.sides, .verdict)",
        Scenario(_TWINS, rival=_TWINS.replace(eta=_TWINS.eta[:, ::-1]), subset=(0, 1)),
    ),
    Stop(
        "A bad bias",
        "4.2",
        "The paper calls p the bias. The solid curve is the gap: how far apart in Q_Y the two most "
        "alike networks are. At p = 1/9 it is 0, and the two on the right give the same data. "
        "Such bad biases are few, so most p are good (green).",
        "Click in the green part of the plot, and see the gap open.",
        "biases",
        "svg.plot[role=img]",
        Scenario(example("bad-bias"), rows=20_000),
    ),
    Stop(
        "Enough rows",
        "4.3",
        "Counts are noisy, and the noise must be smaller than the gap. From only 50 rows the "
        "learner gets edges wrong, and says that it is undecided. The paper's theorem: for most "
        "p, enough rows give the exact wiring, with high probability.",
        "Change “50 rows” to 250, then to 500: first it is right, then it is also sure.",
        "learn",
        ".player :is(.learned, .note)",
        Scenario(rows=50),
        _last,
    ),
)
