/* kalah.py */
enum { WORDS = 15, MOST_MOVES = 6, SOUTH_STORE = 6, NORTH_STORE = 13, TURN = 14 };
DEFINE_STATE

static bool max_to_move(const State *state) { return state->word[TURN]; }

static int list_moves(const State *state, int *moves) {
    int store = state->word[TURN] ? SOUTH_STORE : NORTH_STORE, count = 0;
    for (int pit = store - 1; pit > store - 7; pit--)
        if (state->word[pit]) moves[count++] = pit;
    return count;
}

static State play(const State *state, int pit) {
    State child = *state;
    int64_t *board = child.word, seeds = board[pit];
    int store = board[TURN] ? SOUTH_STORE : NORTH_STORE, other = SOUTH_STORE + NORTH_STORE - store;
    for (board[pit] = 0; seeds;)
        if ((pit = (pit + 1) % 14) != other) board[pit]++, seeds--;
    if (store - 7 < pit && pit < store && board[pit] == 1 && board[12 - pit])
        board[store] += 1 + board[12 - pit], board[pit] = board[12 - pit] = 0;
    if (pit != store) board[TURN] = !board[TURN];
    return child;
}

static int outcome(const State *state) {
    int south = 0, north = 0;
    for (int pit = 0; pit < 6; pit++) south += state->word[pit], north += state->word[7 + pit];
    if (south && north) return GOES_ON;
    int lead = south + state->word[SOUTH_STORE] - north - state->word[NORTH_STORE];
    return lead > 0 ? 1000 : lead < 0 ? -1000 : 0;
}

static int evaluate(const State *state) { return state->word[SOUTH_STORE] - state->word[NORTH_STORE]; }
