// The part of RFC 6902 that the server sends.

/** @typedef {{op: "add" | "replace" | "remove", path: string, value?: any}} Op */

/**
 * @param {Record<string, any>} document Changed in place.
 * @param {Op[]} ops
 */
export function applyPatch(document, ops) {
  for (const { op, path, value } of ops) {
    const keys = path.slice(1).split("/");
    const last = keys.pop() ?? "";
    // In a replay, a piece that an upgrade added in mid-match has changes but no arrival.
    const parent = keys.reduce((node, key) => node[key] ?? {}, document);
    if (op === "remove") delete parent[last];
    else parent[last] = value;
  }
}
