// @ts-check
// A bot for Proper Honey. Edit `choose`. Whatever you pass to console.log goes to the bot's log.
import { run } from "./arena.mjs";

/**
 * How far this seat is ahead of its best rival, in honey and experience.
 * @param {number} seat
 * @param {import("./game.mjs").Player[]} players
 */
function leadOf(seat, players) {
  const totals = players.map((player) => player.honey + player.experience);
  const rivals = totals.filter((_, other) => other !== seat);
  return totals[seat] - Math.max(...rivals);
}

/**
 * @param {import("./arena.mjs").Request} request
 * @returns {import("./arena.mjs").Choice} one of `request.legal`
 */
function choose({ decision, legal, view, seat, cards, parameters }) {
  const me = view.players[seat];
  if (decision === "play") {
    // To start you off: the swarm if it is very far ahead, and otherwise the card with the biggest base.
    const lead = leadOf(seat, view.players);
    if (lead >= (parameters.swarm_lead ?? 12)) {
      return { action: `play:${me.swarm_card}`, note: `ahead by ${lead}` };
    }
    let best = view.hand[0];
    for (const card of view.hand) {
      if (cards[card].base > cards[best].base) best = card;
    }
    return `play:${best}`;
  }

  // Without a research card, the hand runs dry.
  const wanted = me.holds.research > 0 ? "draw:honey" : "draw:research";
  return legal.includes(wanted) ? wanted : legal[0];
}

await run(choose);
