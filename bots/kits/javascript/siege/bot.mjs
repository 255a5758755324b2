// @ts-check
// A bot for Munchkin Panic. Edit `choose`. Whatever you pass to console.log goes to the bot's log.
import { run } from "./arena.mjs";

/**
 * @param {import("./arena.mjs").Request} request
 * @returns {string} one of `request.legal`
 */
function choose({ decision, legal, view }) {
  // To start you off: it plays every card that it can, at the weakest monster, and adds to an attack
  // while that falls short. It never bargains.
  const health = (/** @type {string} */ id) => view.monsters.find((monster) => monster.id === id)?.health ?? 0;
  const worth = (/** @type {string} */ action) => {
    const [verb, thing] = action.split(":");
    if (verb === "monster") return -health(thing);
    if (verb === "add") {
      const attack = view.attacks[view.attacks.length - 1];
      return Number(attack.damage < health(attack.monster));
    }
    return Number(verb === "play" && decision === "play");
  };
  return legal.reduce((a, b) => (worth(b) > worth(a) ? b : a));
}

await run(choose);
