import pytest

from colosseum_survival.games.trees.numbers import read_number
from colosseum_survival.search.tree import number_text


@pytest.mark.parametrize(
    "text", ["1/3", "-2/3", "22/7", "1/9999", "0.5", "0.125", "3", "+∞", "-∞", "0.30000000000000004", "1" + "0" * 30]
)
def test_a_value_prints_as_it_was_written(text):
    assert number_text(read_number(text)) == text
