"""Both kinds of lesson share this: how far a player has got through the steps, and the order of the lessons."""

from components.definitions.content import Content
from components.definitions.lessons import Lesson, LessonStep
from game.play.performance import Performance


def lessons_in_order(content: Content, have_moves: bool) -> list[str]:
    names = (name for name, lesson in content.lessons.items() if bool(lesson.moves) == have_moves)
    return sorted(names, key=lambda name: (content.lessons[name].order, name))


class LessonProgress(Performance):
    name: str | None  # the lesson's id; a drill has none
    lesson: Lesson
    index = 0  # of the present step
    count = 0  # of successes at that step

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[min(self.index, len(self.lesson.steps) - 1)]

    @property
    def is_done(self) -> bool:
        return self.index == len(self.lesson.steps)

    @property
    def landings(self) -> tuple[int, int]:
        """Return the number of successes so far, and the number that the whole lesson needs."""
        times = [step.times for step in self.lesson.steps]
        return sum(times[: self.index]) + self.count, sum(times)

    def count_try(self, has_succeeded: bool) -> None:
        """Count one try at the present step, and record the lesson as done if that was the last."""
        self.count = self.count + 1 if has_succeeded else 0 if self.step.in_a_row else self.count
        if self.count == self.step.times:
            self.index, self.count = self.index + 1, 0
        if self.is_done and self.name is not None:
            self.profile.keep_lesson(self.name)
