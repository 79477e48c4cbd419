import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colosseum_survival.agents.minimax import MinimaxAgent
from colosseum_survival.studies.experiments.twin import WEIGHTS, CompiledMinimax
from tests.helpers import positions


@pytest.mark.parametrize("heuristic", WEIGHTS)
@settings(max_examples=15)
@given(
    st.data(),
    st.sampled_from([(1, 12), (2, 12), (2, 8), (3, 6), (4, 5), (6, 4)]),
    st.sampled_from(["centre", "random"]),
)
def test_the_compiled_twin_plays_the_moves_of_minimax(heuristic, data, limits, ties):
    depth, largest = limits
    position = data.draw(positions((4, largest)))
    options = {"depth": depth, "heuristic": heuristic, "ties": ties}
    assert CompiledMinimax(1, **options).choose(position) == MinimaxAgent(1, **options).choose(position)
