/* examples/connect4.py */
enum { WORDS = 3, MOST_MOVES = 7 };
DEFINE_STATE

static bool max_to_move(const State *state) { return state->word[2] % 2 == 0; }

static int list_moves(const State *state, int *moves) {
    static const int columns[] = {4, 3, 5, 2, 6, 1, 7};
    int count = 0;
    for (int i = 0; i < 7; i++)
        if (!(state->word[1] >> (7 * columns[i] - 2) & 1)) moves[count++] = columns[i];
    return count;
}

static State play(const State *state, int column) {
    int64_t mine = state->word[0], both = state->word[1];
    return (State){{mine ^ both, both | (both + (1ll << (7 * column - 7))), state->word[2] + 1}};
}

static int outcome(const State *state) {
    static const int shifts[] = {1, 6, 7, 8};
    int64_t stones = state->word[0] ^ state->word[1];
    for (int i = 0; i < 4; i++) {
        int64_t pairs = stones & stones >> shifts[i];
        if (pairs & pairs >> 2 * shifts[i]) return state->word[2] % 2 ? 1000 : -1000;
    }
    return state->word[2] == 42 ? 0 : GOES_ON;
}

static int evaluate(const State *state) {
    int64_t centre = (7 << 14 | 31 << 7 | 7ll) << 14, mine = state->word[0], theirs = mine ^ state->word[1];
    int lead = __builtin_popcountll(mine & centre) - __builtin_popcountll(theirs & centre);
    return state->word[2] % 2 ? -lead : lead;
}
