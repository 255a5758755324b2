//! The Honey Arena protocol. protocol.md explains each field.
#![allow(dead_code)] // The fields are here for your bot to use.

use crate::game::{self, Match, View};
use crate::json::Json;
use std::io::{self, BufRead};

#[derive(Clone, Debug)]
pub struct Request {
    pub decision: String,
    pub legal: Vec<String>,
    pub view: View,
    pub events: Vec<Json>,
    pub move_ms: i32,
    pub bank_ms: i32,
}

/// Plays match after match until input ends. In any other game, it takes the first legal action.
/// Rust flushes stdout at each newline.
pub fn run(mut choose: impl FnMut(&Match, &Request) -> String) {
    let mut playing = None;
    for line in io::stdin().lock().lines() {
        let message = Json::parse(&line.expect("the referee sends UTF-8"));
        let id = message["id"].integer();
        match message["type"].text().as_str() {
            "start" => {
                playing = (message["game"].text() == game::NAME).then(|| game::start(&message));
                println!(r#"{{"id":{id},"reuse":true}}"#);
            }
            "act" => {
                let action = match &playing {
                    Some(game) => choose(game, &request(&message)),
                    None => message["legal"].map::<_, Vec<_>>(Json::text).remove(0),
                };
                println!(r#"{{"id":{id},"action":"{action}"}}"#);
            }
            _ => {}
        }
    }
}

fn request(json: &Json) -> Request {
    Request {
        decision: json["decision"].text(),
        legal: json["legal"].map(Json::text),
        view: game::view(&json["view"]),
        events: json["events"].map(Json::clone),
        move_ms: json["time"]["move_ms"].integer(),
        bank_ms: json["time"]["bank_ms"].integer(),
    }
}
