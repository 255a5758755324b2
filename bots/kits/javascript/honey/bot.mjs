// @ts-check
// A bot for Proper Honey. Edit `choose`. Whatever you pass to console.log goes to the bot's log.
import { run } from "./arena.mjs";

/**
 * @param {import("./arena.mjs").Request} request
 * @returns {string} one of `request.legal`
 */
function choose({ decision, legal, view, seat, cards }) {
  if (decision === "play") {
    // To start you off: the card with the biggest base. It never calls the swarm on purpose.
    const best = view.hand.map((id) => cards[id]).reduce((a, b) => (b.base > a.base ? b : a));
    return `play:${best.id}`;
  }

  // Without a research card, the hand runs dry.
  const wanted = view.players[seat].holds.research > 0 ? "draw:honey" : "draw:research";
  return legal.includes(wanted) ? wanted : legal[0];
}

await run(choose);
