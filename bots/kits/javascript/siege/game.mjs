// @ts-check
// The views and the cards of Munchkin Panic. protocol.md explains each field.

/**
 * @typedef {"forest" | "archer" | "knight" | "swordsman" | "castle"} Ring
 *
 * @typedef {object} Card
 * @property {string} id
 * @property {string} name
 * @property {"castle" | "treasure"} deck
 * @property {string} type
 * @property {string} effect
 * @property {number} copies
 * @property {number} amount
 * @property {Ring[]} rings
 * @property {string | null} colour
 * @property {string | null} to
 * @property {boolean} more
 *
 * @typedef {object} Token a monster as printed
 * @property {string} id
 * @property {string} name
 * @property {number} health
 * @property {number} treasures
 * @property {string | null} ability
 *
 * @typedef {object} Curse
 * @property {string} id
 * @property {string} name
 * @property {string} effect
 * @property {string | null} colour
 *
 * @typedef {object} Role one of the characters that a seat may have
 * @property {string} id
 * @property {string} name
 * @property {string} gift
 * @property {string | null} foe
 * @property {string | null} foe_rule
 *
 * @typedef {object} Monster a monster on the board
 * @property {string} id
 * @property {Ring} ring
 * @property {number} arc
 * @property {number} health
 * @property {boolean} stopped
 * @property {number} hits
 *
 * @typedef {object} Attack an attack that has not landed yet
 * @property {number} seat
 * @property {string} monster
 * @property {string[]} cards
 * @property {number} damage
 * @property {boolean} declared
 *
 * @typedef {object} Pending a play that needs a target
 * @property {number} seat
 * @property {string | null} card
 * @property {string | null} monster
 *
 * @typedef {object} Offer a card that a rival offers as help, and its price
 * @property {number} seat
 * @property {string} monster
 * @property {string} card
 * @property {boolean} trophy
 * @property {number} treasures
 *
 * @typedef {object} Trophy
 * @property {string} id
 * @property {number} points
 *
 * @typedef {object} ByDeck a number of cards for each deck
 * @property {number} castle
 * @property {number} treasure
 *
 * @typedef {object} Discards each pile, from the bottom up
 * @property {string[]} castle
 * @property {string[]} treasure
 *
 * @typedef {object} Player
 * @property {string | null} character
 * @property {number} score
 * @property {Trophy[]} trophies
 * @property {ByDeck} holds
 * @property {number} due
 * @property {boolean} no_help
 *
 * @typedef {object} View
 * @property {number} turn
 * @property {number} active
 * @property {string} phase
 * @property {string[]} hand
 * @property {Monster[]} monsters
 * @property {number[]} walls
 * @property {boolean[]} towers
 * @property {Player[]} players
 * @property {ByDeck} decks
 * @property {Discards} discards
 * @property {number} pool
 * @property {string[]} gone
 * @property {string[]} played
 * @property {string | null} moment
 * @property {Pending | null} pending
 * @property {Attack[]} attacks
 * @property {number | null} raider
 * @property {boolean} may_ask
 * @property {boolean} may_roll
 * @property {string | null} help_against
 * @property {Offer[]} offers
 * @property {Offer | null} deal
 * @property {boolean} discards_any
 * @property {number[]} given
 * @property {string[][]} rubble
 * @property {number} to_arrive
 *
 * @typedef {object} Rules
 * @property {number} edition
 * @property {Record<string, Card>} cards by id
 * @property {Record<string, Token>} tokens every monster as printed, by id
 * @property {Record<string, Curse>} curses by id
 * @property {Record<string, Role>} characters by id
 * @property {number[][]} new_monsters
 */

export const GAME = "siege";

/** @param {{id: string}[]} things */
function byId(things) {
  return Object.fromEntries(things.map((thing) => [thing.id, /** @type {any} */ (thing)]));
}

/**
 * @param {Record<string, any>} rules
 * @returns {Rules}
 */
export function readRules(rules) {
  return {
    edition: rules.edition ?? 1,
    cards: byId(rules.cards),
    tokens: byId(rules.monsters),
    curses: byId(rules.curses),
    characters: byId(rules.characters),
    new_monsters: rules.new_monsters,
  };
}
