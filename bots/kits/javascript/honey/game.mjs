// @ts-check
// The views and the cards of Proper Honey. protocol.md explains each field.

/**
 * @typedef {"honey" | "research" | "swarm"} Kind
 * @typedef {Partial<Record<Kind, number>>} Bonus
 *
 * @typedef {object} ByDeck a number of cards for each deck
 * @property {number} honey
 * @property {number} research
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
 * @property {number} start_honey of a swarm card
 * @property {number} start_cards of a swarm card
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
 * @property {string[]} revealed
 * @property {number[]} queue
 * @property {number} draws_left
 *
 * @typedef {object} Rules
 * @property {number} edition
 * @property {Record<string, Card>} cards by id
 */

export const GAME = "honey";

const BLANK_CARD = { base: 0, left: {}, right: {}, previous: {}, gift: false, start_honey: 0, start_cards: 0 };

/**
 * @param {{edition?: number, cards: Card[]}} rules
 * @returns {Rules}
 */
export function readRules({ edition = 1, cards }) {
  return { edition, cards: Object.fromEntries(cards.map((card) => [card.id, { ...BLANK_CARD, ...card }])) };
}
