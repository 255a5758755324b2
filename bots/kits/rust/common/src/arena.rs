//! The Honey Arena protocol. protocol.md explains each field.
#![allow(dead_code)] // The fields are here for your bot to use.

use crate::game::{self, Match, View};
use crate::json::{quoted, Json};
use std::io::{self, BufRead};

/// One question to the bot.
#[derive(Clone, Debug)]
pub struct Request {
    pub decision: String,
    pub legal: Vec<String>,
    pub view: View,
    pub events: Vec<Json>,
    pub move_ms: i32,
    pub bank_ms: i32,
    pub parameters: Json,
}

impl Request {
    /// The value of a parameter in bot.toml.
    /// `otherwise` counts if bot.toml lacks it, or the bot runs without that file.
    pub fn parameter(&self, name: &str, otherwise: f64) -> f64 {
        self.parameters[name].maybe(Json::number).unwrap_or(otherwise)
    }
}

/// The bot's answer. `Choice::from(action)` has no note. A note is shown beside the action in the replay.
#[derive(Clone, Debug)]
pub struct Choice {
    pub action: String,
    pub note: Option<String>,
}

impl From<String> for Choice {
    fn from(action: String) -> Choice {
        Choice { action, note: None }
    }
}

/// Plays match after match until input ends. In any other game, it takes the first legal action.
pub fn run<Answer: Into<Choice>>(mut choose: impl FnMut(&Match, &Request) -> Answer) {
    let mut playing = None;
    let mut parameters = Json::Null;
    for line in io::stdin().lock().lines() {
        let message = Json::parse(&line.expect("the referee sends UTF-8"));
        let id = message["id"].integer();
        match message["type"].text().as_str() {
            "start" => {
                playing = (message["game"].text() == game::NAME).then(|| game::start(&message));
                parameters = message["parameters"].clone();
                // Rust flushes stdout at each newline.
                println!(r#"{{"id":{id},"reuse":true}}"#);
            }
            "act" => {
                let choice = match &playing {
                    Some(game) => choose(game, &request(&message, &parameters)).into(),
                    None => Choice::from(message["legal"].map::<_, Vec<_>>(Json::text).remove(0)),
                };
                send(id, &choice);
            }
            _ => {}
        }
    }
}

fn send(id: i32, choice: &Choice) {
    let action = quoted(&choice.action);
    match &choice.note {
        Some(note) => println!(r#"{{"id":{id},"action":{action},"note":{}}}"#, quoted(note)),
        None => println!(r#"{{"id":{id},"action":{action}}}"#),
    }
}

fn request(json: &Json, parameters: &Json) -> Request {
    Request {
        decision: json["decision"].text(),
        legal: json["legal"].map(Json::text),
        view: game::view(&json["view"]),
        events: json["events"].map(Json::clone),
        move_ms: json["time"]["move_ms"].integer(),
        bank_ms: json["time"]["bank_ms"].integer(),
        parameters: parameters.clone(),
    }
}
