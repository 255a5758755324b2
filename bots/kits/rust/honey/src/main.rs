//! A bot for Proper Honey. Edit `choose`. Whatever you pass to `eprintln!` goes to the bot's log.

mod arena;
mod game;
mod json;

use arena::Request;
use game::Match;
use std::cmp::Reverse;

/// Returns one of `request.legal`.
fn choose(game: &Match, request: &Request) -> String {
    if request.decision == "play" {
        // To start you off: the card with the biggest base. It never calls the swarm on purpose.
        let hand = request.view.hand.iter().map(|id| &game.cards[id]);
        let best = hand.min_by_key(|card| Reverse(card.base));
        return format!("play:{}", best.expect("a hand has its swarm card").id);
    }

    // Without a research card, the hand runs dry.
    let wanted = match request.view.players[game.seat].holds.research {
        0 => "draw:research",
        _ => "draw:honey",
    };
    let allowed = request.legal.iter().find(|action| *action == wanted);
    allowed.unwrap_or(&request.legal[0]).clone()
}

fn main() {
    arena::run(choose);
}
