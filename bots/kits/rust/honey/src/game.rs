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

fn by_kind(json: &Json) -> ByKind {
    ByKind {
        honey: json["honey"].integer(),
        research: json["research"].integer(),
        swarm: json["swarm"].integer(),
    }
}

/// Only swarm cards have `start_honey` and `start_cards`.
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
    pub start_honey: i32,
    pub start_cards: i32,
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
        gift: json["gift"].truth(),
        start_honey: json["start_honey"].integer(),
        start_cards: json["start_cards"].integer(),
    }
}

/// `previous` is None in the first round.
#[derive(Clone, Debug)]
pub struct Player {
    pub honey: i32,
    pub experience: i32,
    pub swarms: i32,
    pub swarm_card: String,
    pub previous: Option<String>,
    pub holds: ByKind,
}

fn player(json: &Json) -> Player {
    Player {
        honey: json["honey"].integer(),
        experience: json["experience"].integer(),
        swarms: json["swarms"].integer(),
        swarm_card: json["swarm_card"].text(),
        previous: json["previous"].maybe(Json::text),
        holds: by_kind(&json["holds"]),
    }
}

#[derive(Clone, Debug)]
pub struct View {
    pub round: i32,
    pub hand: Vec<String>,
    pub decks: ByKind,
    pub played: Vec<String>,
    pub players: Vec<Player>,
    pub revealed: Vec<String>,
    pub queue: Vec<usize>,
    pub draws_left: i32,
}

pub fn view(json: &Json) -> View {
    View {
        round: json["round"].integer(),
        hand: json["hand"].map(Json::text),
        decks: by_kind(&json["decks"]),
        played: json["played"].map(Json::text),
        players: json["players"].map(player),
        revealed: json["revealed"].map(Json::text),
        queue: json["queue"].map(Json::position),
        draws_left: json["draws_left"].integer(),
    }
}

/// What stays the same for a whole match. The cards are listed by id.
#[derive(Clone, Debug)]
pub struct Match {
    pub id: String,
    pub mode: String,
    pub seat: usize,
    pub players: usize,
    pub bot_seed: i32,
    pub edition: i32,
    pub cards: HashMap<String, Card>,
}

pub fn start(json: &Json) -> Match {
    Match {
        id: json["match"].text(),
        mode: json["mode"].text(),
        seat: json["seat"].position(),
        players: json["players"].position(),
        bot_seed: json["bot_seed"].integer(),
        edition: json["rules"]["edition"].integer().max(1),
        cards: json["rules"]["cards"].by_id(card),
    }
}
