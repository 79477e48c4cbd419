/* boxes.py */
enum { WORDS = 3, MOST_MOVES = 24, LINES = 24 };
DEFINE_STATE

static int64_t beside[LINES][3];

__attribute__((constructor)) static void find_boxes(void) {
    for (int line = 0; line < LINES; line++)
        for (int count = 0, at = 0; at < 9; at++) {
            int64_t box = 1 << at | 1 << (at + 3) | 3 << (12 + at + at / 3);
            if (box >> line & 1) beside[line][count++] = box;
        }
}

static bool max_to_move(const State *state) { return state->word[2]; }

static int list_moves(const State *state, int *moves) {
    int count = 0;
    for (int line = 0; line < LINES; line++)
        if (!(state->word[0] >> line & 1)) moves[count++] = line;
    return count;
}

static State play(const State *state, int line) {
    int64_t drawn = state->word[0] | 1 << line, lead = state->word[1], is_max = state->word[2], closed = 0;
    for (const int64_t *box = beside[line]; *box; box++) closed += (drawn & *box) == *box;
    return (State){{drawn, is_max ? lead + closed : lead - closed, closed ? is_max : !is_max}};
}

static int outcome(const State *state) { return state->word[0] != (1 << LINES) - 1 ? GOES_ON : state->word[1] > 0 ? 1000 : -1000; }

static int evaluate(const State *state) { return state->word[1]; }
