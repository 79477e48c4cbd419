// How each node of a tree looks, after some steps of its trace or under a learner's marks.

/** @import {Trace, TreeNode} from "./types.js" */
/** @import {Look} from "./tree-node.js" */

/**
 * @param {Trace} trace
 * @param {number} count  How many steps have been taken.
 * @returns {Look[]}
 */
export function looksAfter({ nodes, steps, best_line }, count) {
  const taken = steps.slice(0, count);
  const looks = looksWithCuts(
    nodes,
    taken.flatMap((step) => step.skipped),
  );
  for (const { node, label, alpha, beta } of taken) looks[node] = { classes: ["seen"], label, alpha, beta };
  const now = taken.at(-1);
  if (!now) return looks;
  if (count === steps.length) {
    for (const node of best_line) looks[node].classes.push("best");
    return looks;
  }
  looks[now.node].classes.push("current");
  if (now.cause !== null) looks[now.cause].classes.push("cause");
  if (now.kind === "update" && now.child !== null) looks[now.child].classes.push("source");
  for (let node = now.node; node > 0; node = nodes[node].parent ?? 0) looks[node].classes.push("path");
  return looks;
}

/**
 * @param {TreeNode[]} nodes
 * @param {Iterable<number>} cuts  The nodes whose branches are cut.
 * @returns {Look[]}
 */
export function looksWithCuts(nodes, cuts) {
  /** @type {Look[]} */
  const looks = nodes.map(() => ({ classes: [] }));
  for (const cut of cuts) {
    for (let node = cut; node <= nodes[cut].last; node++) looks[node].classes.push("pruned");
    looks[cut].classes.push("cut");
  }
  return looks;
}
