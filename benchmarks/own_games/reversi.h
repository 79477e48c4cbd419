/* reversi.py */
enum { WORDS = 3, MOST_MOVES = 32, PASS = 63 };
DEFINE_STATE

static const int64_t BOARD = 63 * (1 | 1ll << 7 | 1ll << 14 | 1ll << 21 | 1ll << 28 | 1ll << 35);
static const int64_t CORNERS = 1 | 1ll << 5 | 1ll << 35 | 1ll << 40;
static const int SHIFTS[] = {1, 6, 7, 8, -1, -6, -7, -8};

static int64_t step(int64_t cells, int shift) { return (shift > 0 ? cells << shift : cells >> -shift) & BOARD; }

static int lead_of(int64_t mine, int64_t theirs) { return __builtin_popcountll(mine) - __builtin_popcountll(theirs); }

static int64_t placings(int64_t mine, int64_t theirs) {
    int64_t found = 0;
    for (int i = 0; i < 8; i++)
        for (int64_t run = step(mine, SHIFTS[i]) & theirs; run; run &= theirs) found |= run = step(run, SHIFTS[i]);
    return found & ~(mine | theirs);
}

static bool max_to_move(const State *state) { return state->word[2]; }

static int list_moves(const State *state, int *moves) {
    int64_t cells = placings(state->word[0], state->word[1]);
    int count = 0;
    for (int cell = 0; cell < 41; cell++)
        if (cells >> cell & 1) moves[count++] = cell;
    if (!count) moves[count++] = PASS;
    return count;
}

static State play(const State *state, int cell) {
    int64_t mine = state->word[0], theirs = state->word[1], turned = 0;
    if (cell == PASS) return (State){{theirs, mine, !state->word[2]}};
    for (int i = 0; i < 8; i++) {
        int64_t run = 0, ahead = step(1ll << cell, SHIFTS[i]);
        for (; ahead & theirs; ahead = step(ahead, SHIFTS[i])) run |= ahead;
        if (ahead & mine) turned |= run;
    }
    return (State){{theirs ^ turned, mine | turned | 1ll << cell, !state->word[2]}};
}

static int outcome(const State *state) {
    int64_t mine = state->word[0], theirs = state->word[1];
    if (placings(mine, theirs) || placings(theirs, mine)) return GOES_ON;
    int lead = lead_of(mine, theirs);
    return !lead ? 0 : (lead > 0) == state->word[2] ? 1000 : -1000;
}

static int evaluate(const State *state) {
    int64_t mine = state->word[0], theirs = state->word[1];
    int lead = lead_of(mine, theirs) + 10 * lead_of(mine & CORNERS, theirs & CORNERS);
    return state->word[2] ? lead : -lead;
}
