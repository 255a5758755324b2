//! A bot for Proper Honey. Edit `choose`. Whatever you pass to `eprintln!` goes to the bot's log.

mod arena;
mod game;
mod json;

use arena::{Choice, Request};
use game::{Match, Player};

/// How far this seat is ahead of its best rival, in honey and experience.
fn lead_of(seat: usize, players: &[Player]) -> i32 {
    let mut totals: Vec<i32> = players.iter().map(|player| player.honey + player.experience).collect();
    let own = totals.remove(seat);
    own - totals.iter().max().expect("there is a rival")
}

/// Returns one of `request.legal`.
fn choose(game: &Match, request: &Request) -> Choice {
    let me = &request.view.players[game.seat];
    if request.decision == "play" {
        // To start you off: the swarm if it is very far ahead, and otherwise the card with the biggest base.
        let lead = lead_of(game.seat, &request.view.players);
        if f64::from(lead) >= request.parameter("swarm_lead", 12.0) {
            return Choice {
                action: format!("play:{}", me.swarm_card),
                note: Some(format!("ahead by {lead}")),
            };
        }
        let mut best = &request.view.hand[0];
        for card in &request.view.hand {
            if game.cards[card].base > game.cards[best].base {
                best = card;
            }
        }
        return Choice::from(format!("play:{best}"));
    }

    // Without a research card, the hand runs dry.
    let wanted = match me.holds.research {
        0 => "draw:research",
        _ => "draw:honey",
    };
    let allowed = request.legal.iter().find(|action| *action == wanted);
    Choice::from(allowed.unwrap_or(&request.legal[0]).clone())
}

fn main() {
    arena::run(choose);
}
