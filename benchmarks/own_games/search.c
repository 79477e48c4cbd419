/* The search of search/searcher.py in C, as a baseline for the compiled one: the same table, ordering, scouts and
 * deepening, with plain integers for scores and no best line. GAME is a header with the rules.
 *
 *     cc -O3 -march=native -DGAME='"connect4.h"' search.c && ./a.out DEPTH STATE...
 *
 * It prints the value, the nodes and the processor's seconds. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

enum { GOES_ON = 1 << 30, NO_MOVE = -1, WON = 1 << 28, PLIES = 256, HISTORY = 8191, FEW_MOVES = 8 };
enum { AT_LEAST = 1, AT_MOST = 2, ESTIMATED = 4, SLOTS = 4, MOST_BUCKETS = 1 << 21 };

/* A header defines WORDS, MOST_MOVES, and these. */
#define DEFINE_STATE typedef struct { int64_t word[WORDS]; } State;
#include GAME

typedef struct { uint64_t lock; int32_t score; int16_t move; uint8_t depth, flags : 3, cost : 5; } Slot;

static Slot *table;
static uint64_t buckets = 512, filled, nodes, estimates;
static int limit, killers[PLIES], mate_killers[PLIES], root_moves[MOST_MOVES], root_count, root_best;
static int64_t histories[2][HISTORY];

static int delayed(int score, int plies) { return score > WON ? score - plies : score < -WON ? score + plies : score; }

static uint64_t key_of(const State *state) {
    uint64_t lock = 0;
    for (int i = 0; i < WORDS; i++) {
        lock += state->word[i] + 0x9E3779B97F4A7C15u;
        lock = (lock ^ lock >> 30) * 0xBF58476D1CE4E5B9u;
        lock = (lock ^ lock >> 27) * 0x94D049BB133111EBu;
        lock ^= lock >> 31;
    }
    return lock;
}

static Slot *find(uint64_t key) {
    Slot *bucket = table + SLOTS * (key & (buckets - 1));
    for (int i = 0; i < SLOTS; i++)
        if (bucket[i].lock == key) return bucket + i;
    return NULL;
}

static void store(Slot entry) {
    if (filled > buckets && buckets < MOST_BUCKETS) {
        for (uint64_t i = 0; i < SLOTS * buckets; i++)
            if (table[i].lock & buckets) table[i + SLOTS * buckets] = table[i], table[i] = (Slot){0};
        buckets *= 2;
    }
    Slot *bucket = table + SLOTS * (entry.lock & (buckets - 1)), *slot = find(entry.lock);
    if (!slot) {
        slot = bucket;
        for (int i = 1; i < SLOTS; i++)
            if (bucket[i].cost < slot->cost) slot = bucket + i;
    }
    filled += !slot->lock;
    *slot = entry;
}

static int bring_forward(int *moves, int count, int place, int move) {
    for (int found = place; found < count; found++)
        if (moves[found] == move) {
            for (; found > place; found--) moves[found] = moves[found - 1];
            moves[place] = move;
            return place + 1;
        }
    return place;
}

static bool mate_killer_wins(const State *state, bool maximizing, const int *moves, int count, int ply) {
    for (int i = 0; i < count; i++)
        if (moves[i] == mate_killers[ply]) {
            State child = play(state, moves[i]);
            int result = outcome(&child);
            if (result != GOES_ON && (maximizing ? result > 0 : result < 0)) return true;
            nodes++, mate_killers[ply] = NO_MOVE;
            break;
        }
    return false;
}

static void sort_moves(const int64_t *history, int *moves, int count, int start) {
    for (int i = start + 1; i < count; i++) {
        int move = moves[i], at = i;
        for (; at > start && history[move] > history[moves[at - 1]]; at--) moves[at] = moves[at - 1];
        moves[at] = move;
    }
}

static int leaf_value(const State *state, int ply) {
    nodes++;
    int result = outcome(state);
    if (result == GOES_ON) return ply < limit ? GOES_ON : (estimates++, evaluate(state));
    return result > 0 ? WON + (result + 1) * PLIES - ply : result < 0 ? -WON + (result - 1) * PLIES + ply : 0;
}

static int alphabeta(const State *state, int alpha, int beta, int ply, bool scouting) {
    int depth = limit - ply, table_move = NO_MOVE;
    uint64_t key = key_of(state);
    Slot *slot = ply && depth > 1 ? find(key) : NULL;
    if (slot) {
        int known = delayed(slot->score, ply), estimated = !!(slot->flags & ESTIMATED);
        if (slot->depth == depth || (slot->depth < depth && !estimated))
            if ((slot->flags & AT_LEAST && known >= beta) || (slot->flags & AT_MOST && known <= alpha))
                return estimates += estimated, known;
        table_move = slot->move;
    }

    bool maximizing = max_to_move(state);
    int own[MOST_MOVES], *moves = ply ? own : root_moves, count = ply ? list_moves(state, own) : root_count;
    int unsorted = ply && count > 1 ? 0 : count;
    if (!unsorted) {
        if (mate_killers[ply] != NO_MOVE && mate_killer_wins(state, maximizing, moves, count, ply))
            unsorted = bring_forward(moves, count, unsorted, mate_killers[ply]);
        unsorted = bring_forward(moves, count, unsorted, table_move);
        if (count > FEW_MOVES) unsorted = bring_forward(moves, count, unsorted, killers[ply]);
    }

    int floor = alpha, ceiling = beta, best = maximizing ? -GOES_ON : GOES_ON, best_move = NO_MOVE;
    uint64_t nodes_before = nodes, estimates_before = estimates;
    for (int tried = 0; tried < count; tried++) {
        if (tried == unsorted) sort_moves(histories[maximizing], moves, count, tried + (count <= FEW_MOVES));
        uint64_t of_others = estimates - estimates_before;
        State child = play(state, moves[tried]);
        int score = leaf_value(&child, ply + 1);
        if (score == GOES_ON) {
            bool scout = tried && !scouting && depth > 2;
            if (scout) score = alphabeta(&child, maximizing ? alpha : beta - 1, maximizing ? alpha + 1 : beta, ply + 1, true);
            if (!scout || (alpha < score && score < beta)) score = alphabeta(&child, alpha, beta, ply + 1, scouting);
        }
        if (maximizing ? score <= best : score >= best) continue;
        best = score, best_move = moves[tried];
        if (maximizing && score > alpha) alpha = score;
        if (!maximizing && score < beta) beta = score;
        if (alpha >= beta) {
            estimates -= of_others;
            break;
        }
    }

    if (maximizing ? best > floor : best < ceiling) {
        killers[ply] = table_move = best_move;
        if ((maximizing ? best : -best) > WON && (abs(best) + ply + 1) % PLIES == 0) mate_killers[ply] = best_move;
        histories[maximizing][best_move] += depth * depth;
    }
    int flags = (best > floor) * AT_LEAST + (best < ceiling) * AT_MOST + (estimates > estimates_before) * ESTIMATED;
    int cost = 64 - __builtin_clzll(nodes - nodes_before);
    if (ply && depth > 1) store((Slot){key, delayed(best, -ply), table_move, depth, flags, cost});
    if (!ply) root_best = best_move;
    return best;
}

int main(int count, char **arguments) {
    if (count != WORDS + 2) return fprintf(stderr, "give the depth and the state's %d numbers\n", WORDS), 2;
    State root;
    for (int i = 0; i < WORDS; i++) root.word[i] = atoll(arguments[i + 2]);
    int depth = atoi(arguments[1]), score = 0;
    size_t bytes = SLOTS * sizeof(Slot) * MOST_BUCKETS;
    table = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
#ifdef MADV_HUGEPAGE
    madvise(table, bytes, MADV_HUGEPAGE);
#endif
    memset(killers, NO_MOVE, sizeof killers), memset(mate_killers, NO_MOVE, sizeof mate_killers);
    root_count = list_moves(&root, root_moves);
    clock_t started = clock();
    nodes = 1; /* the root at depth 0 */
    for (int step = limit = 2 - depth % 2; limit <= depth; limit += step) {
        uint64_t before = nodes++;
        score = alphabeta(&root, -GOES_ON, GOES_ON, 0, false);
        bring_forward(root_moves, root_count, 0, root_best);
        step = nodes < (step == 1 ? 3 : step == 2 ? 9 : 81) * before && (depth - limit) % 4 == 0 ? 4 : 2;
    }
    int value = abs(score) > WON ? (score > 0 ? 1 : -1) * ((abs(score) - WON) / PLIES) : score;
    printf("%d %llu %.4f\n", value, (unsigned long long)nodes, (double)(clock() - started) / CLOCKS_PER_SEC);
}
