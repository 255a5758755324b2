// @ts-check
// The views and the cards of Munchkin Panic. protocol.md explains each field.

/**
 * @typedef {"forest" | "archer" | "knight" | "swordsman" | "castle"} Ring
 * @typedef {{id: string, name: string, deck: string, effect: string, amount: number, rings: Ring[], colour: string | null}} Card
 * @typedef {{id: string, name: string, health: number, treasures: number, ability: string | null}} Token
 * @typedef {{id: string, ring: Ring, arc: number, health: number, stopped: boolean}} Monster
 * @typedef {{character: string | null, score: number, holds: {castle: number, treasure: number}}} Player
 * @typedef {{seat: number, monster: string, card: string, trophy: boolean, treasures: number}} Offer
 *
 * @typedef {object} View
 * @property {number} turn
 * @property {number} active
 * @property {number} pool
 * @property {string[]} hand
 * @property {Monster[]} monsters
 * @property {Player[]} players
 * @property {number[]} walls
 * @property {boolean[]} towers
 * @property {{seat: number, card: string | null, monster: string | null} | null} pending
 * @property {{seat: number, monster: string, cards: string[], damage: number}[]} attacks
 * @property {string | null} help_against
 * @property {Offer[]} offers
 *
 * @typedef {object} Rules
 * @property {number} edition
 * @property {Record<string, Card>} cards by id
 * @property {Record<string, Token>} tokens every monster as printed, by id
 */

export const GAME = "siege";

/**
 * @param {{edition?: number, cards: Card[], monsters: Token[]}} rules
 * @returns {Rules}
 */
export function readRules({ edition = 1, cards, monsters }) {
  return {
    edition,
    cards: Object.fromEntries(cards.map((card) => [card.id, card])),
    tokens: Object.fromEntries(monsters.map((token) => [token.id, token])),
  };
}
