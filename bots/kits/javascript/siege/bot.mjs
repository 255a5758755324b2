// @ts-check
// A bot for Munchkin Panic. Edit `choose`. Whatever you pass to console.log goes to the bot's log.
import { run } from "./arena.mjs";

/**
 * @param {string} id
 * @param {import("./game.mjs").View} view
 */
function healthOf(id, view) {
  return view.monsters.find((monster) => monster.id === id)?.health ?? 0;
}

/**
 * To start you off: it plays the cards that it can spare, at the weakest monster, and adds to an attack
 * while that falls short. It never bargains.
 * @param {string} action
 * @param {import("./arena.mjs").Request} request
 */
function worth(action, { decision, view, parameters }) {
  const [verb, thing] = action.split(":");
  if (verb === "monster") return -healthOf(thing, view);
  if (verb === "add") {
    const attack = view.attacks[view.attacks.length - 1];
    return attack.damage < healthOf(attack.monster, view) ? 1 : 0;
  }
  if (verb === "play" && decision === "play") {
    return view.hand.length > (parameters.reserve ?? 5) ? 1 : 0;
  }
  return 0;
}

/**
 * @param {import("./arena.mjs").Request} request
 * @returns {import("./arena.mjs").Choice} one of `request.legal`
 */
function choose(request) {
  let best = request.legal[0];
  for (const action of request.legal) {
    if (worth(action, request) > worth(best, request)) best = action;
  }
  return best;
}

await run(choose);
