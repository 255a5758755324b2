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
 * @property {string} match its id
 * @property {number} seat
 * @property {number} players how many seats there are
 * @property {string} mode
 * @property {number} botSeed
 * @property {Record<string, number>} parameters the values of those in bot.toml, by name
 * @property {Record<string, any>} memory yours to fill; each match starts with an empty one
 *
 * @typedef {Question & import("./game.mjs").Rules} Request
 */

/**
 * An action, alone or with a note to show beside it in the replay.
 * @typedef {string | {action: string, note?: string}} Choice
 */

/** @param {object} reply */
function send(reply) {
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}

/**
 * Takes from a `start` message what stays the same for a whole match.
 * @param {Record<string, any>} start
 */
function readMatch(start) {
  return {
    match: start.match,
    mode: start.mode,
    seat: start.seat,
    players: start.players,
    botSeed: start.bot_seed,
    parameters: start.parameters ?? {},
    memory: {},
    ...readRules(start.rules),
  };
}

/**
 * Plays match after match until input ends. In any other game, it takes the first legal action.
 * @param {(request: Request) => Choice | Promise<Choice>} choose
 */
export async function run(choose) {
  // A printed object would look like a reply.
  console.log = console.error;
  let match = null;
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.type === "start") {
      match = message.game === GAME ? readMatch(message) : null;
      send({ id: message.id, reuse: true });
    } else if (message.type === "act") {
      const choice = match ? await choose({ ...message, ...match }) : message.legal[0];
      const fields = typeof choice === "string" ? { action: choice } : choice;
      send({ ...fields, id: message.id });
    }
  }
}
