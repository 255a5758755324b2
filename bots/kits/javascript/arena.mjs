// @ts-check
// The Honey Arena protocol. protocol.md explains each field.
import { createInterface } from "node:readline";

/**
 * @typedef {"honey" | "research" | "swarm"} Kind
 * @typedef {Partial<Record<Kind, number>>} Bonus
 * @typedef {{honey: number, research: number}} ByDeck
 *
 * @typedef {object} Card
 * @property {string} id
 * @property {Kind} kind
 * @property {number} number
 * @property {number} base
 * @property {Bonus} left
 * @property {Bonus} right
 * @property {Bonus} previous
 * @property {boolean} gift
 *
 * @typedef {object} Player
 * @property {number} honey
 * @property {number} experience
 * @property {number} swarms
 * @property {string} swarm_card
 * @property {Kind | null} previous
 * @property {ByDeck} holds
 *
 * @typedef {object} View
 * @property {number} round
 * @property {string[]} hand
 * @property {ByDeck} decks
 * @property {string[]} played
 * @property {Player[]} players
 *
 * @typedef {object} Request
 * @property {"play" | "draw" | "consolation"} decision
 * @property {string[]} legal
 * @property {View} view
 * @property {Record<string, any>[]} events
 * @property {{move_ms: number, bank_ms: number}} time
 * @property {number} seat
 * @property {Record<string, Card>} cards by id
 * @property {number} botSeed
 * @property {Record<string, any>} memory yours to fill; each match starts with an empty one
 */

const BLANK_CARD = { base: 0, left: {}, right: {}, previous: {}, gift: false };

/**
 * Plays match after match until input ends.
 * @param {(request: Request) => string | Promise<string>} choose
 */
export async function run(choose) {
  // A printed object would look like a reply.
  console.log = console.error;
  const reply = (/** @type {object} */ fields) => process.stdout.write(`${JSON.stringify(fields)}\n`);
  let match = {};
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.type === "start") {
      const cards = message.rules.cards.map((/** @type {Card} */ card) => [card.id, { ...BLANK_CARD, ...card }]);
      match = { seat: message.seat, cards: Object.fromEntries(cards), botSeed: message.bot_seed, memory: {} };
      reply({ id: message.id, reuse: true });
    } else if (message.type === "act") {
      reply({ id: message.id, action: await choose({ ...message, ...match }) });
    }
  }
}
