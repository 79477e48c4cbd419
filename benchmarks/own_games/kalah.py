"""Kalah with six pits and four seeds. A player whose last seed lands in their store moves again."""

State = tuple[int, ...]
SOUTH_STORE, NORTH_STORE, TURN = 6, 13, 14


class Kalah:
    """A state is the seeds in the 14 pits and stores, counterclockwise, and whether South is to move."""

    decisive = 1000

    def start(self) -> State:
        return 4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0, True

    def max_to_move(self, state: State) -> bool:
        return bool(state[TURN])

    def moves(self, state: State) -> list[int]:
        store = SOUTH_STORE if state[TURN] else NORTH_STORE
        return [pit for pit in range(store - 1, store - 7, -1) if state[pit]]

    def play(self, state: State, pit: int) -> State:
        board = list(state)
        store, other = (SOUTH_STORE, NORTH_STORE) if state[TURN] else (NORTH_STORE, SOUTH_STORE)
        seeds, board[pit] = board[pit], 0
        while seeds:
            pit = (pit + 1) % 14
            if pit != other:
                board[pit] += 1
                seeds -= 1
        if store - 7 < pit < store and board[pit] == 1 and board[12 - pit]:
            board[store] += 1 + board[12 - pit]
            board[pit] = board[12 - pit] = 0
        if pit != store:
            board[TURN] = not state[TURN]
        return tuple(board)

    def outcome(self, state: State) -> int | None:
        south, north = sum(state[:SOUTH_STORE]), sum(state[7:NORTH_STORE])
        if south and north:
            return None
        lead = south + state[SOUTH_STORE] - north - state[NORTH_STORE]
        return self.decisive if lead > 0 else -self.decisive if lead < 0 else 0

    def evaluate(self, state: State) -> int:
        return state[SOUTH_STORE] - state[NORTH_STORE]
