"""What the page has to tell or ask the player, apart from the game itself."""

from collections.abc import Callable
from typing import NamedTuple

Action = tuple[str, Callable[[], None]]  # a button's label, and what it does


class Notice(NamedTuple):
    text: str
    action: Action | None = None


class Question(NamedTuple):
    title: str
    text: str
    yes: Action


class Notices:
    def __init__(self) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self.waiting: list[Notice] = []  # the last is on show
        self.question: Question | None = None
        self._said: set[str] = set()

    def say(self, text: str, action: Action | None = None) -> None:
        self.waiting = [*(n for n in self.waiting[-8:] if n.text != text), Notice(text, action)]
        self.on_change()

    def once(self, text: str, action: Action | None = None) -> None:
        if text not in self._said:
            self._said.add(text)
            self.say(text, action)

    def dismiss(self, act: bool = False) -> None:
        if self.waiting:
            notice = self.waiting.pop()
            if act and notice.action:
                notice.action[1]()
            self.on_change()

    def ask(self, question: Question) -> None:
        self.question = question
        self.on_change()

    def answer(self, yes: bool) -> None:
        question, self.question = self.question, None
        if question and yes:
            question.yes[1]()
        self.on_change()
