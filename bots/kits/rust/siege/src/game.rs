//! The views and the cards of Munchkin Panic. protocol.md explains each field.
#![allow(dead_code)] // The fields are here for your bot to use.

use crate::json::Json;
use std::collections::HashMap;

pub const NAME: &str = "siege";

/// Here and below, a text that does not apply is empty.
#[derive(Clone, Debug)]
pub struct Card {
    pub name: String,
    pub deck: String,
    pub effect: String,
    pub colour: String,
    pub amount: i32,
    pub rings: Vec<String>,
}

/// A monster as printed.
#[derive(Clone, Debug)]
pub struct Token {
    pub name: String,
    pub ability: String,
    pub health: i32,
    pub treasures: i32,
}

#[derive(Clone, Debug)]
pub struct Monster {
    pub ring: String,
    pub arc: i32,
    pub health: i32,
    pub stopped: bool,
}

/// One that has not landed yet.
#[derive(Clone, Debug)]
pub struct Attack {
    pub seat: usize,
    pub monster: String,
    pub cards: Vec<String>,
    pub damage: i32,
}

#[derive(Clone, Debug)]
pub struct Player {
    pub character: String,
    pub score: i32,
    pub castle_cards: i32,
    pub treasures: i32,
}

#[derive(Clone, Debug)]
pub struct View {
    pub turn: i32,
    pub active: usize,
    pub pool: i32,
    pub hand: Vec<String>,
    pub monsters: HashMap<String, Monster>,
    pub players: Vec<Player>,
    pub attacks: Vec<Attack>,
    pub walls: Vec<i32>,
    pub towers: Vec<bool>,
    /// For the rest, such as `all["offers"]`.
    pub all: Json,
}

/// What stays the same for a whole match.
#[derive(Clone, Debug)]
pub struct Match {
    pub seat: usize,
    pub bot_seed: i32,
    pub edition: i32,
    pub mode: String,
    pub cards: HashMap<String, Card>,
    pub tokens: HashMap<String, Token>,
}

pub fn start(json: &Json) -> Match {
    Match {
        seat: json["seat"].integer() as usize,
        bot_seed: json["bot_seed"].integer(),
        edition: json["rules"]["edition"].integer().max(1),
        mode: json["mode"].text(),
        cards: json["rules"]["cards"].map(|each| (each["id"].text(), card(each))),
        tokens: json["rules"]["monsters"].map(|each| (each["id"].text(), token(each))),
    }
}

pub fn view(json: &Json) -> View {
    View {
        turn: json["turn"].integer(),
        active: json["active"].integer() as usize,
        pool: json["pool"].integer(),
        hand: json["hand"].map(Json::text),
        monsters: json["monsters"].map(|each| (each["id"].text(), monster(each))),
        players: json["players"].map(player),
        attacks: json["attacks"].map(attack),
        walls: json["walls"].map(Json::integer),
        towers: json["towers"].map(|tower| matches!(tower, Json::Bool(true))),
        all: json.clone(),
    }
}

fn card(json: &Json) -> Card {
    Card {
        name: json["name"].text(),
        deck: json["deck"].text(),
        effect: json["effect"].text(),
        colour: json["colour"].text(),
        amount: json["amount"].integer(),
        rings: json["rings"].map(Json::text),
    }
}

fn token(json: &Json) -> Token {
    Token {
        name: json["name"].text(),
        ability: json["ability"].text(),
        health: json["health"].integer(),
        treasures: json["treasures"].integer(),
    }
}

fn monster(json: &Json) -> Monster {
    Monster {
        ring: json["ring"].text(),
        arc: json["arc"].integer(),
        health: json["health"].integer(),
        stopped: matches!(json["stopped"], Json::Bool(true)),
    }
}

fn attack(json: &Json) -> Attack {
    Attack {
        seat: json["seat"].integer() as usize,
        monster: json["monster"].text(),
        cards: json["cards"].map(Json::text),
        damage: json["damage"].integer(),
    }
}

fn player(json: &Json) -> Player {
    Player {
        character: json["character"].text(),
        score: json["score"].integer(),
        castle_cards: json["holds"]["castle"].integer(),
        treasures: json["holds"]["treasure"].integer(),
    }
}
