// @ts-check
// A bot for GAME_NAME. Edit `choose`. Whatever you pass to console.log goes to the bot's log.
import { run } from "./arena.mjs";

/**
 * @param {import("./arena.mjs").Request} request whose `view` holds all that your seat knows
 * @returns {import("./arena.mjs").Choice} one of `request.legal`
 */
function choose({ legal, parameters }) {
  // To start you off: the action at a fixed place in the list.
  const last = legal.length - 1;
  return legal[Math.round((parameters.place ?? 1) * last)];
}

await run(choose);
