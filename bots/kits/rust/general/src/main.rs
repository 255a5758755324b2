//! A bot for GAME_NAME. Edit `choose`. Whatever you pass to `eprintln!` goes to the bot's log.

mod arena;
mod game;
#[allow(dead_code)] // The readers are here for your bot to use.
mod json;

use arena::Request;
use game::Match;

/// Returns one of `request.legal`. `request.view` holds all that your seat knows: read a number with
/// `request.view["key"].integer()`.
fn choose(_game: &Match, request: &Request) -> String {
    // To start you off: the last legal action.
    request.legal.last().expect("some action is legal").clone()
}

fn main() {
    arena::run(choose);
}
