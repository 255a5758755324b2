// @ts-check
// The views and the rules of GAME_NAME are plain JSON, as the referee sends them.

/**
 * @typedef {Record<string, any>} View
 * @typedef {{rules: Record<string, any>}} Rules
 */

export const GAME = "GAME_NAME";

/**
 * @param {Record<string, any>} rules
 * @returns {Rules}
 */
export function readRules(rules) {
  return { rules };
}
