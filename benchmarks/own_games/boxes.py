"""Dots and Boxes with 3x3 boxes. A player who closes a box moves again."""

State = tuple[int, int, bool]
LINES = 24
BOXES = [1 << 3 * row + col | 1 << 3 * row + col + 3 | 3 << 12 + 4 * row + col for row in range(3) for col in range(3)]


class Boxes:
    """A state is the lines that are drawn, MAX's lead in boxes, and whether MAX is to move."""

    decisive = 1000

    def __init__(self) -> None:
        self.beside = [[box for box in BOXES if box >> line & 1] for line in range(LINES)]

    def start(self) -> State:
        return 0, 0, True

    def max_to_move(self, state: State) -> bool:
        return state[2]

    def moves(self, state: State) -> list[int]:
        return [line for line in range(LINES) if not state[0] >> line & 1]

    def play(self, state: State, line: int) -> State:
        drawn, lead, is_max = state
        drawn, closed = drawn | 1 << line, 0
        for box in self.beside[line]:
            closed += drawn & box == box
        if not closed:
            return drawn, lead, not is_max
        return drawn, lead + closed if is_max else lead - closed, is_max

    def outcome(self, state: State) -> int | None:
        if state[0] != (1 << LINES) - 1:
            return None
        return self.decisive if state[1] > 0 else -self.decisive

    def evaluate(self, state: State) -> int:
        return state[1]
