// @ts-check
// A bot for GAME_NAME. Edit `choose`. Whatever you pass to console.log goes to the bot's log.
import { run } from "./arena.mjs";

/**
 * @param {import("./arena.mjs").Request} request whose `view` holds all that your seat knows
 * @returns {string} one of `request.legal`
 */
function choose({ legal }) {
  // To start you off: the last legal action.
  return legal[legal.length - 1];
}

await run(choose);
