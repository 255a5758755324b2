// @ts-check
// A bot for Munchkin Panic. Edit `choose`. Whatever you pass to console.log goes to the bot's log.
import { run } from "./arena.mjs";

/**
 * @param {import("./arena.mjs").Request} request
 * @returns {string} one of `request.legal`
 */
function choose({ decision, legal, view }) {
  // To start you off: it plays every card that it can, at the weakest monster. It never bargains.
  const worth = (/** @type {string} */ action) => {
    const [verb, thing] = action.split(":");
    if (verb === "monster") return -(view.monsters.find((monster) => monster.id === thing)?.health ?? 0);
    return Number(verb === "add" || (verb === "play" && decision === "play"));
  };
  return legal.reduce((a, b) => (worth(b) > worth(a) ? b : a));
}

await run(choose);
