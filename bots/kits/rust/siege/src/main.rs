//! A bot for Munchkin Panic. Edit `choose`. Whatever you pass to `eprintln!` goes to the bot's log.

mod arena;
mod game;
mod json;

use arena::{Choice, Request};
use game::Match;

/// To start you off: it plays the cards that it can spare, at the weakest monster, and adds to an attack
/// while that falls short. It never bargains.
fn worth(action: &str, request: &Request) -> i32 {
    let view = &request.view;
    match action.split_once(':') {
        Some(("monster", id)) => -view.monsters[id].health,
        Some(("add", _)) => {
            let attack = view.attacks.last().expect("a card is added to an attack");
            i32::from(attack.damage < view.monsters[&attack.monster].health)
        }
        Some(("play", _)) if request.decision == "play" => {
            i32::from(view.hand.len() as f64 > request.parameter("reserve", 5.0))
        }
        _ => 0,
    }
}

/// Returns one of `request.legal`.
fn choose(_game: &Match, request: &Request) -> Choice {
    let mut best = &request.legal[0];
    for action in &request.legal {
        if worth(action, request) > worth(best, request) {
            best = action;
        }
    }
    Choice::from(best.clone())
}

fn main() {
    arena::run(choose);
}
