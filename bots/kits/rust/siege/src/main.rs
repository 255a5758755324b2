//! A bot for Munchkin Panic. Edit `choose`. Whatever you pass to `eprintln!` goes to the bot's log.

mod arena;
mod game;
mod json;

use arena::Request;
use game::Match;
use std::cmp::Reverse;

/// Returns one of `request.legal`.
fn choose(_game: &Match, request: &Request) -> String {
    // To start you off: it plays every card that it can, at the weakest monster, and adds to an attack
    // while that falls short. It never bargains.
    let worth = |action: &str| match action.split_once(':') {
        Some(("monster", id)) => -request.view.monsters[id].health,
        Some(("play", _)) => i32::from(request.decision == "play"),
        Some(("add", _)) => {
            let attack = request.view.attacks.last().expect("a card is added to an attack");
            i32::from(attack.damage < request.view.monsters[&attack.monster].health)
        }
        _ => 0,
    };
    let best = request.legal.iter().min_by_key(|action| Reverse(worth(action)));
    best.expect("there is always a choice").clone()
}

fn main() {
    arena::run(choose);
}
