//! A bot for GAME_NAME. Edit `choose`. Whatever you pass to `eprintln!` goes to the bot's log.

mod arena;
mod game;
mod json;

use arena::{Choice, Request};
use game::Match;

/// Returns one of `request.legal`. `request.view` holds all that your seat knows: read a number with
/// `request.view["key"].integer()`.
fn choose(_game: &Match, request: &Request) -> Choice {
    // To start you off: the action at a fixed place in the list.
    let last = request.legal.len() - 1;
    let place = request.parameter("place", 1.0) * last as f64;
    Choice::from(request.legal[place.round() as usize].clone())
}

fn main() {
    arena::run(choose);
}
