/* breakthrough.py */
enum { WORDS = 3, MOST_MOVES = 36, SIZE = 6, FIRST_ROW = 63 };
DEFINE_STATE

static bool max_to_move(const State *state) { return state->word[2]; }

static int list_moves(const State *state, int *moves) {
    bool is_white = state->word[2];
    int64_t mine = state->word[!is_white], theirs = state->word[is_white];
    int count = 0;
    for (int64_t left = mine; left;) {
        int cell = 63 - __builtin_clzll(left), to = cell + (is_white ? SIZE : -SIZE);
        left ^= 1ll << cell;
        if (!((mine | theirs) >> to & 1)) moves[count++] = 64 * cell + to;
        if (cell % SIZE > 0 && !(mine >> (to - 1) & 1)) moves[count++] = 64 * cell + to - 1;
        if (cell % SIZE < SIZE - 1 && !(mine >> (to + 1) & 1)) moves[count++] = 64 * cell + to + 1;
    }
    return count;
}

static State play(const State *state, int move) {
    int64_t white = state->word[0], black = state->word[1], start = 1ll << move / 64, end = 1ll << move % 64;
    return state->word[2] ? (State){{(white ^ start) | end, black & ~end, 0}} : (State){{white & ~end, (black ^ start) | end, 1}};
}

static int outcome(const State *state) {
    int64_t white = state->word[0], black = state->word[1];
    return white >> SIZE * (SIZE - 1) || !black ? 1000 : black & FIRST_ROW || !white ? -1000 : GOES_ON;
}

static int evaluate(const State *state) {
    int lead = 0;
    for (int row = 0; row < SIZE; row++) {
        lead += (10 + row * row) * __builtin_popcountll(state->word[0] >> SIZE * row & FIRST_ROW);
        lead -= (10 + row * row) * __builtin_popcountll(state->word[1] >> SIZE * (SIZE - 1 - row) & FIRST_ROW);
    }
    return lead;
}
