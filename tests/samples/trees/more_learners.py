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
