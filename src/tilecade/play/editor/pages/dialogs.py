"""What the editor's pages share: they lie over it, and some only ask a question."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from tilecade.play.app import Screen
from tilecade.play.widgets.menu import Item, Menu, action, text
from tilecade.ui.views.screen import View

Answers = Mapping[str, Callable[[], object]]


class Dialog(Menu):
    def __init__(self, over: Screen) -> None:
        super().__init__(over.app)
        self._beneath = over

    def view(self) -> View:
        return replace(self._beneath.view(), page=self.page(), hints=self.hints())


class Question(Dialog):
    def __init__(self, over: Screen, title: str, words: str, answers: Answers) -> None:
        super().__init__(over)
        self.title = title
        self._words = words
        self._answers = answers

    def items(self) -> list[Item]:
        answers = (action(label, self.leaving(then)) for label, then in self._answers.items())
        return [text(self._words), text(), *answers, action("Cancel", self.back)]
