"""More learner alpha-betas. Names ending in _ok are correct."""
from math import inf

graph = {"A": ["B", "C"], "B": ["D", "E"], "C": ["F", "G"]}
scores = {"D": 3, "E": 5, "F": 2, "G": 9}


def loop(children, search, alpha, beta, is_max):
    best = -inf if is_max else inf
    for child in children:
        value = search(child, alpha, beta)
        best = max(best, value) if is_max else min(best, value)
        alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best

def globals_ok(node, alpha, beta, is_max):
    if node in scores: return scores[node]
    return loop(graph[node], lambda c, a, b: globals_ok(c, a, b, not is_max), alpha, beta, is_max)

def one_dictionary_ok(tree, node, alpha, beta, turn):
    if isinstance(tree[node], int): return tree[node]
    other = "MIN" if turn == "MAX" else "MAX"
    return loop(tree[node], lambda c, a, b: one_dictionary_ok(tree, c, a, b, other), alpha, beta, turn == "MAX")

def records_ok(node, alpha=-inf, beta=inf, minimizing=False):
    if "value" in node: return node["value"]
    return loop(node["children"], lambda c, a, b: records_ok(c, a, b, not minimizing), alpha, beta, not minimizing)

def left_right_ok(root, alpha, beta, isMax):
    if root.left is None: return root.val
    return loop([root.left, root.right], lambda c, a, b: left_right_ok(c, a, b, not isMax), alpha, beta, isMax)

def methods_ok(position, depth, alpha, beta, maximizing):
    if depth == 0 or position.is_terminal(): return position.evaluate()
    search = lambda c, a, b: methods_ok(c, depth - 1, a, b, not maximizing)
    return loop(position.get_children(), search, alpha, beta, maximizing)

def leaves_at_depth_zero_ok(node, depth, alpha, beta, maximizing):
    if depth == 0: return node
    return loop(node, lambda c, a, b: leaves_at_depth_zero_ok(c, depth - 1, a, b, not maximizing), alpha, beta, maximizing)

def ternary_row_ok(curDepth, nodeIndex, maxTurn, scores, targetDepth, alpha, beta):
    if curDepth == targetDepth: return scores[nodeIndex]
    search = lambda i, a, b: ternary_row_ok(curDepth + 1, 3 * nodeIndex + i, not maxTurn, scores, targetDepth, a, b)
    return loop(range(3), search, alpha, beta, maxTurn)

def move_first_ok(node, alpha, beta, is_max):
    if isinstance(node, int): return None, node
    return 0, loop(node, lambda c, a, b: move_first_ok(c, a, b, not is_max)[1], alpha, beta, is_max)

def best_move(state, game, better):
    player = game.to_move(state)
    def value(s, alpha, beta, is_max):
        if game.is_terminal(s): return game.utility(s, player)
        children = (game.result(s, action) for action in game.actions(s))
        return loop(children, lambda c, a, b: value(c, a, b, not is_max), alpha, beta, is_max)
    best, chosen = -inf, None
    for action in game.actions(state):
        v = value(game.result(state, action), best, inf, False)
        if better(v, best): best, chosen = v, action
    return chosen

def move_ok(game, state):
    return best_move(state, game, lambda v, best: v > best)

def move_bug(game, state):  # it keeps the first move, whatever follows
    return best_move(state, game, lambda v, best: best == -inf)

def row_bug(depth, index, is_max, values, alpha, beta):  # the players never swap
    if depth == 3: return values[index]
    return loop((0, 1), lambda i, a, b: row_bug(depth + 1, 2 * index + i, is_max, values, a, b), alpha, beta, is_max)

def node_typo_bug(node, alpha, beta, is_max):
    if not node.children:
        return nod.value
    return loop(node.children, lambda c, a, b: node_typo_bug(c, a, b, not is_max), alpha, beta, is_max)

def deep_typo_bug(node, alpha, beta, is_max, depth=0):  # it is right on every tree of depth 2
    if isinstance(node, int): return node
    if depth > 1: return loop(nod)
    return loop(node, lambda c, a, b: deep_typo_bug(c, a, b, not is_max, depth + 1), alpha, beta, is_max)

def first_child_bug(node, alpha, beta, is_max):  # it returns inside its loop
    return node if isinstance(node, int) else first_child_bug(node[0], alpha, beta, not is_max)

def stepping(node, depth, alpha, beta, is_max, steps):
    if depth <= 0 or isinstance(node, int): return node
    search = lambda c, a, b: stepping(c, depth - steps[is_max], a, b, not is_max, steps)
    return loop(node, search, alpha, beta, is_max)

def depth_never_falls_bug(node, depth, alpha, beta, is_max):
    return stepping(node, depth, alpha, beta, is_max, (0, 0))

def depth_falls_for_max_bug(node, depth, alpha, beta, is_max):
    return stepping(node, depth, alpha, beta, is_max, (0, 1))

def depth_falls_twice_bug(node, depth, alpha, beta, is_max):
    if depth == 0 or isinstance(node, int): return node
    return loop(node, lambda c, a, b: depth_falls_twice_bug(c, depth - 2, a, b, not is_max), alpha, beta, is_max)

def estimate_without_colour_bug(node, depth, alpha, beta, color):
    if node.is_leaf(): return color * node.value
    if depth == 0: return node.evaluate()
    search = lambda c, a, b: -estimate_without_colour_bug(c, depth - 1, -b, -a, -color)
    return loop(node.children, search, alpha, beta, True)

def leaves_for_the_mover_ok(node, alpha, beta):
    if isinstance(node, int): return node
    return loop(node, lambda c, a, b: -leaves_for_the_mover_ok(c, -b, -a), alpha, beta, True)

def own_words_ok(node, alpha, beta, player):
    if isinstance(node, int): return node
    other = "human" if player == "computer" else "computer"
    return loop(node, lambda c, a, b: own_words_ok(c, a, b, other), alpha, beta, player == "computer")

MAX_DEPTH, memo = 2, {}

def own_limit_ok(node, depth, alpha, beta, is_max):
    if depth == MAX_DEPTH or node.is_leaf: return node.evaluate()
    return loop(node.children, lambda c, a, b: own_limit_ok(c, depth + 1, a, b, not is_max), alpha, beta, is_max)

def written_limit_ok(node, depth, alpha, beta, is_max):
    if depth == 3 or node.is_leaf: return node.evaluate()
    return loop(node.children, lambda c, a, b: written_limit_ok(c, depth + 1, a, b, not is_max), alpha, beta, is_max)

def remembering_ok(node, alpha, beta, is_max):
    if node.name not in memo:
        search = lambda c, a, b: remembering_ok(c, a, b, not is_max)
        memo[node.name] = loop(node.children, search, alpha, beta, is_max) if node.children else node.value
    return memo[node.name]

def counting_ok(node, alpha, beta, is_max):
    count = lambda n: 1 if isinstance(n, int) else sum(map(count, n))
    print(count(node), "leaves")
    if isinstance(node, int): return node
    return loop(node, lambda c, a, b: counting_ok(c, a, b, not is_max), alpha, beta, is_max)

def index_ok(node, alpha, beta, is_max):
    best = 0
    for index, child in enumerate(node):
        value = counting_ok(child, alpha, beta, not is_max)
        if alpha < value < beta: best, alpha, beta = (index, value, beta) if is_max else (index, alpha, value)
    return best

def value_then_children_unfit(node, alpha, beta, is_max):
    if len(node) == 1: return node[0]
    return loop(node[1:], lambda c, a, b: value_then_children_unfit(c, a, b, not is_max), alpha, beta, is_max)

def marks_its_cuts_unfit(node, alpha, beta, is_max):
    if node.is_leaf: return node.value
    value = loop(node.children, lambda c, a, b: marks_its_cuts_unfit(c, a, b, not is_max), alpha, beta, is_max)
    if value <= alpha: node.mark_pruned()
    return value

def for_min_unfit(node):
    return counting_ok(node, -inf, inf, False)

def heap_unfit(depth, index, is_max, values, alpha, beta):  # its row holds the inner nodes too
    if depth == 3: return values[index]
    return loop((1, 2), lambda i, a, b: heap_unfit(depth + 1, 2 * index + i, not is_max, values, a, b), alpha, beta, is_max)

def side_in_words_ok(node, alpha, beta, max_or_min):
    if isinstance(node, int): return node
    other = "min" if max_or_min == "max" else "max"
    return loop(node, lambda c, a, b: side_in_words_ok(c, a, b, other), alpha, beta, max_or_min == "max")
