//! The views and the cards of Proper Honey. protocol.md explains each field.
#![allow(dead_code)] // The fields are here for your bot to use.

use crate::json::Json;
use std::collections::HashMap;

pub const NAME: &str = "honey";

/// A bonus, or a count of cards, for each kind of card.
#[derive(Clone, Copy, Debug)]
pub struct ByKind {
    pub honey: i32,
    pub research: i32,
    pub swarm: i32,
}

#[derive(Clone, Debug)]
pub struct Card {
    pub id: String,
    pub kind: String,
    pub number: i32,
    pub base: i32,
    pub left: ByKind,
    pub right: ByKind,
    pub previous: ByKind,
    pub gift: bool,
}

#[derive(Clone, Debug)]
pub struct Player {
    pub honey: i32,
    pub experience: i32,
    pub swarms: i32,
    pub swarm_card: String,
    pub previous: Option<String>,
    pub holds: ByKind,
}

#[derive(Clone, Debug)]
pub struct View {
    pub round: i32,
    pub hand: Vec<String>,
    pub decks: ByKind,
    pub played: Vec<String>,
    pub players: Vec<Player>,
}

/// What stays the same for a whole match.
#[derive(Clone, Debug)]
pub struct Match {
    pub seat: usize,
    pub bot_seed: i32,
    pub edition: i32,
    pub cards: HashMap<String, Card>,
}

pub fn start(json: &Json) -> Match {
    Match {
        seat: json["seat"].integer() as usize,
        bot_seed: json["bot_seed"].integer(),
        edition: json["rules"]["edition"].integer().max(1),
        cards: json["rules"]["cards"].map(|each| (each["id"].text(), card(each))),
    }
}

pub fn view(json: &Json) -> View {
    View {
        round: json["round"].integer(),
        hand: json["hand"].map(Json::text),
        decks: by_kind(&json["decks"]),
        played: json["played"].map(Json::text),
        players: json["players"].map(player),
    }
}

fn card(json: &Json) -> Card {
    Card {
        id: json["id"].text(),
        kind: json["kind"].text(),
        number: json["number"].integer(),
        base: json["base"].integer(),
        left: by_kind(&json["left"]),
        right: by_kind(&json["right"]),
        previous: by_kind(&json["previous"]),
        gift: matches!(json["gift"], Json::Bool(true)),
    }
}

fn player(json: &Json) -> Player {
    Player {
        honey: json["honey"].integer(),
        experience: json["experience"].integer(),
        swarms: json["swarms"].integer(),
        swarm_card: json["swarm_card"].text(),
        previous: Some(json["previous"].text()).filter(|kind| !kind.is_empty()),
        holds: by_kind(&json["holds"]),
    }
}

fn by_kind(json: &Json) -> ByKind {
    ByKind {
        honey: json["honey"].integer(),
        research: json["research"].integer(),
        swarm: json["swarm"].integer(),
    }
}
