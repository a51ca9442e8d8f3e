"""Working through one exercise's questions. Only the first answer to each counts."""

from noisyor_core.views.exercises.lesson import Question, Quiz, View, fits
from noisyor_core.views.exercises.notebook import Notebook


class Sitting:
    """The notebook holds the question's number, the first answers, and the work in hand."""

    def __init__(self, kind: str, quiz: Quiz, notebook: Notebook) -> None:
        self._kind, self._quiz, self._notebook = kind, quiz, notebook

    @property
    def number(self) -> int:
        """Counted from 1."""
        return max(1, min(self._notebook.number(self._kind), len(self._quiz.questions)))

    @property
    def question(self) -> Question:
        return self._quiz.questions[self.number - 1]

    @property
    def cue(self) -> str:
        return f"{self._notebook.stamp} {self._kind} {self.number} {self._notebook['sitting']}"

    def marks(self) -> list[bool | None]:
        return [
            question.is_right(answer) if answer else None
            for question, answer in zip(self._quiz.questions, self._answers(), strict=True)
        ]

    def act(self, do: str, value: str) -> None:
        notebook, kind = self._notebook, self._kind
        if do in ("work", "answer") and fits(value, self.question.choices):
            notebook[f"{kind}-work"] = value
            if do == "answer":
                answers = self._answers()
                answers[self.number - 1] = answers[self.number - 1] or value
                notebook[f"{kind}-answers"] = ".".join(answers).rstrip(".")
                notebook[f"{kind}-checked"] = value
        elif do in ("go", "restart"):
            notebook[kind], notebook[f"{kind}-work"], notebook[f"{kind}-checked"] = value, "", ""
            if do == "restart":
                notebook[f"{kind}-answers"] = ""
                notebook["sitting"] = notebook.number("sitting") + 1

    def view(self) -> View:
        checked = self._entry("checked") or self._answers()[self.number - 1]
        work = self._entry("work") or checked
        answer = checked if checked and checked == work else None
        marks = self.marks()
        view = {"cue": self.cue, "number": self.number, "marks": marks, "remark": self._quiz.remark}
        view |= {"work": work, "answer": answer, "verdict": "How to work it out"}
        if answer is not None:
            is_right, first = self.question.is_right(answer), marks[self.number - 1]
            again = " Only your first answer counts towards the score." * (is_right != first)
            verdict = "✓ Right." if is_right else "✕ Not quite."
            view |= {"right": is_right, "verdict": verdict + again}
        return view | self.question.view(answer)

    def _entry(self, name: str) -> str:
        text = self._notebook[f"{self._kind}-{name}"]
        return text if fits(text, self.question.choices) else ""

    def _answers(self) -> list[str]:
        stored = dict(enumerate(self._notebook.listed(f"{self._kind}-answers")))
        return [
            stored[n] if n in stored and fits(stored[n], question.choices) else ""
            for n, question in enumerate(self._quiz.questions)
        ]
