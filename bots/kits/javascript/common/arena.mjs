// @ts-check
// The Honey Arena protocol. protocol.md explains each field.
import { createInterface } from "node:readline";
import { GAME, readRules } from "./game.mjs";

/**
 * @typedef {object} Question
 * @property {string} decision
 * @property {string[]} legal
 * @property {import("./game.mjs").View} view
 * @property {Record<string, any>[]} events
 * @property {{move_ms: number, bank_ms: number}} time
 * @property {number} seat
 * @property {string} mode
 * @property {number} botSeed
 * @property {Record<string, any>} memory yours to fill; each match starts with an empty one
 *
 * @typedef {Question & import("./game.mjs").Rules} Request
 */

/**
 * Plays match after match until input ends. In any other game, it takes the first legal action.
 * @param {(request: Request) => string | Promise<string>} choose
 */
export async function run(choose) {
  // A printed object would look like a reply.
  console.log = console.error;
  const reply = (/** @type {object} */ fields) => process.stdout.write(`${JSON.stringify(fields)}\n`);
  let match = null;
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.type === "start") {
      const { game, mode, seat, rules, bot_seed: botSeed } = message;
      match = game === GAME ? { mode, seat, botSeed, memory: {}, ...readRules(rules) } : null;
      reply({ id: message.id, reuse: true });
    } else if (message.type === "act") {
      reply({ id: message.id, action: match ? await choose({ ...message, ...match }) : message.legal[0] });
    }
  }
}
