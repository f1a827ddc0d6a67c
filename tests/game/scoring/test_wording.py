import pytest

from components.definitions.counts import Target
from game.scoring.wording import against


@pytest.mark.parametrize(
    ("target", "value", "words"),
    [
        (Target(at_least=0.58), 0.58, "0.58 of 0.58"),
        (Target(at_least=0.9), 0.8999, "0.89 of 0.9"),
        (Target(at_least=1.25), 1.21, "1.2 of 1.25"),
        (Target(at_least=2500), 1999.99, "1,999.9 of 2,500"),
        (Target(at_most=0), 2, "2, at most 0"),
    ],
)
def test_a_target_is_shown_as_it_was_written_and_a_count_is_never_rounded_up(target, value, words):
    assert against(target, value) == words
