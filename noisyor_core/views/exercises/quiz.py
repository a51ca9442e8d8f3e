"""Questions, and working through them. Only the first answer to each counts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from noisyor_core.views.exercises.notebook import Notebook, fits

Json = dict[str, Any]


class Question(Protocol):
    """An answer is a string of hexadecimal digits, one for each thing that the student chooses."""

    @property
    def step(self) -> int | None:
        """Where the Learn page shows the answer, if it does."""

    @property
    def choices(self) -> Sequence[int]:
        """How many values each digit may take."""

    def is_right(self, answer: str) -> bool: ...

    def view(self, answer: str | None) -> Json:
        """The question as exercises/quiz.js shows it, marked if there is an answer."""


class Option(NamedTuple):
    label: str
    is_right: bool
    remark: str = ""
    """For one who picks it, after the question's own reason."""


@dataclass(frozen=True)
class Choice:
    """A question with one pick among options. A card is a picture or a table."""

    sentence: str
    cards: Sequence[Json]
    options: Sequence[Option]
    hint: str
    reason: str
    step: int | None = None
    marked_cards: Sequence[Json] = field(default=())
    """What takes the place of the cards once it is answered, if anything does."""

    @property
    def choices(self) -> list[int]:
        return [len(self.options)]

    def is_right(self, answer: str) -> bool:
        return self.options[int(answer)].is_right

    def view(self, answer: str | None) -> Json:
        view = {"sentence": self.sentence, "options": [each.label for each in self.options]}
        if answer is None:
            return view | {"cards": self.cards, "hint": self.hint}
        return view | {
            "cards": self.marked_cards or self.cards,
            "solution": [each.is_right for each in self.options],
            "lines": [*filter(None, [self.reason, self.options[int(answer)].remark])],
        }


class Quiz(NamedTuple):
    questions: Sequence[Question]
    remark: str = ""
    """What this scenario lacks. With no question, it stands in their place."""


class Sitting:
    """The notebook holds the question's number, the first answers, and the work in hand."""

    def __init__(self, kind: str, quiz: Quiz, notebook: Notebook) -> None:
        self._kind, self._quiz, self._notebook = kind, quiz, notebook
        self.number = max(1, min(notebook.number(kind), len(quiz.questions)))
        self.question = quiz.questions[self.number - 1]
        stored = dict(enumerate(notebook.listed(f"{kind}-answers")))
        self._answers = [
            stored[n] if n in stored and fits(stored[n], question.choices) else ""
            for n, question in enumerate(quiz.questions)
        ]
        self._note()

    def marks(self) -> list[bool | None]:
        return [
            question.is_right(answer) if answer else None
            for question, answer in zip(self._quiz.questions, self._answers, strict=True)
        ]

    def act(self, do: str, value: str) -> None:
        notebook, kind = self._notebook, self._kind
        if do in ("work", "answer") and fits(value, self.question.choices):
            notebook[f"{kind}-work"] = value
            if do == "answer":
                self._answers[self.number - 1] = self._answers[self.number - 1] or value
                notebook[f"{kind}-checked"] = value
        elif do in ("go", "restart"):
            notebook[kind], notebook[f"{kind}-work"], notebook[f"{kind}-checked"] = value, "", ""
            if do == "restart":
                self._answers = [""] * len(self._answers)
        self._note()

    def view(self) -> Json:
        checked = self._entry("checked") or self._answers[self.number - 1]
        work, marks = self._entry("work") or checked, self.marks()
        answer = checked if checked and checked == work else None
        view = {"number": self.number, "marks": marks, "remark": self._quiz.remark, "work": work}
        view["onLearn"] = self.question.step is not None
        if answer is not None:
            is_right, first = self.question.is_right(answer), marks[self.number - 1]
            again = " Only your first answer counts towards the score." * (is_right != first)
            verdict = "✓ Right." if is_right else "✕ Not quite."
            view |= {"right": is_right, "verdict": verdict + again}
        return view | self.question.view(answer)

    def _entry(self, name: str) -> str:
        text = self._notebook[f"{self._kind}-{name}"]
        return text if fits(text, self.question.choices) else ""

    def _note(self) -> None:
        marks = ("" if mark is None else f"{mark:d}" for mark in self.marks())
        self._notebook[f"{self._kind}-marks"] = "".join(marks)
        self._notebook[f"{self._kind}-answers"] = ".".join(self._answers).rstrip(".")
