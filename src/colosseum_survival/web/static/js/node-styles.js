// How each node of a tree looks, after some steps of its trace or under a learner's marks.

/** @import {Trace, TreeNode} from "./types.js" */
/** @import {NodeStyle} from "./tree-node.js" */

/**
 * @param {Trace} trace
 * @param {number} count  How many steps have been taken.
 * @returns {NodeStyle[]}
 */
export function stylesAfter({ nodes, steps, best_line }, count) {
  const taken = steps.slice(0, count);
  const styles = stylesWithCuts(
    nodes,
    taken.flatMap((step) => step.skipped),
  );
  for (const { node, label, alpha, beta } of taken) styles[node] = { classes: ["seen"], label, alpha, beta };
  const now = taken.at(-1);
  if (!now) return styles;
  if (count === steps.length) {
    for (const node of best_line) styles[node].classes.push("best");
    return styles;
  }
  styles[now.node].classes.push("current");
  if (now.cause !== null) styles[now.cause].classes.push("cause");
  if (now.kind === "update" && now.child !== null) styles[now.child].classes.push("source");
  for (let node = now.node; node > 0; node = nodes[node].parent ?? 0) styles[node].classes.push("path");
  return styles;
}

/**
 * @param {TreeNode[]} nodes
 * @param {Iterable<number>} cuts  The nodes whose branches are cut.
 * @returns {NodeStyle[]}
 */
export function stylesWithCuts(nodes, cuts) {
  /** @type {NodeStyle[]} */
  const styles = nodes.map(() => ({ classes: [] }));
  for (const cut of cuts) {
    for (let node = cut; node <= nodes[cut].last; node++) styles[node].classes.push("pruned");
    styles[cut].classes.push("cut");
  }
  return styles;
}
