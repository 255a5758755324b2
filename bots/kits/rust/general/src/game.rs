//! The views and the rules of GAME_NAME are plain JSON, as the referee sends them.
#![allow(dead_code)] // The fields are here for your bot to use.

use crate::json::Json;

pub const NAME: &str = "GAME_NAME";

pub type View = Json;

/// What stays the same for a whole match.
#[derive(Clone, Debug)]
pub struct Match {
    pub id: String,
    pub mode: String,
    pub seat: usize,
    pub players: usize,
    pub bot_seed: i32,
    pub rules: Json,
}

pub fn start(json: &Json) -> Match {
    Match {
        id: json["match"].text(),
        mode: json["mode"].text(),
        seat: json["seat"].position(),
        players: json["players"].position(),
        bot_seed: json["bot_seed"].integer(),
        rules: json["rules"].clone(),
    }
}

pub fn view(json: &Json) -> View {
    json.clone()
}
