//! The views and the cards of Munchkin Panic. protocol.md explains each field.
#![allow(dead_code)] // The fields are here for your bot to use.

use crate::json::Json;
use std::collections::HashMap;

pub const NAME: &str = "siege";

/// Here and below, a text that does not apply is empty.
#[derive(Clone, Debug)]
pub struct Card {
    pub id: String,
    pub name: String,
    pub deck: String,
    pub r#type: String,
    pub effect: String,
    pub copies: i32,
    pub amount: i32,
    pub rings: Vec<String>,
    pub colour: String,
    pub to: String,
    pub more: bool,
}

fn card(json: &Json) -> Card {
    Card {
        id: json["id"].text(),
        name: json["name"].text(),
        deck: json["deck"].text(),
        r#type: json["type"].text(),
        effect: json["effect"].text(),
        copies: json["copies"].integer(),
        amount: json["amount"].integer(),
        rings: json["rings"].map(Json::text),
        colour: json["colour"].text(),
        to: json["to"].text(),
        more: json["more"].truth(),
    }
}

/// A monster as printed.
#[derive(Clone, Debug)]
pub struct Token {
    pub id: String,
    pub name: String,
    pub health: i32,
    pub treasures: i32,
    pub ability: String,
}

fn token(json: &Json) -> Token {
    Token {
        id: json["id"].text(),
        name: json["name"].text(),
        health: json["health"].integer(),
        treasures: json["treasures"].integer(),
        ability: json["ability"].text(),
    }
}

#[derive(Clone, Debug)]
pub struct Curse {
    pub id: String,
    pub name: String,
    pub effect: String,
    pub colour: String,
}

fn curse(json: &Json) -> Curse {
    Curse {
        id: json["id"].text(),
        name: json["name"].text(),
        effect: json["effect"].text(),
        colour: json["colour"].text(),
    }
}

/// One of the characters that a seat may have.
#[derive(Clone, Debug)]
pub struct Role {
    pub id: String,
    pub name: String,
    pub gift: String,
    pub foe: String,
    pub foe_rule: String,
}

fn role(json: &Json) -> Role {
    Role {
        id: json["id"].text(),
        name: json["name"].text(),
        gift: json["gift"].text(),
        foe: json["foe"].text(),
        foe_rule: json["foe_rule"].text(),
    }
}

/// A monster on the board.
#[derive(Clone, Debug)]
pub struct Monster {
    pub id: String,
    pub ring: String,
    pub arc: i32,
    pub health: i32,
    pub stopped: bool,
    pub hits: i32,
}

fn monster(json: &Json) -> Monster {
    Monster {
        id: json["id"].text(),
        ring: json["ring"].text(),
        arc: json["arc"].integer(),
        health: json["health"].integer(),
        stopped: json["stopped"].truth(),
        hits: json["hits"].integer(),
    }
}

/// An attack that has not landed yet.
#[derive(Clone, Debug)]
pub struct Attack {
    pub seat: usize,
    pub monster: String,
    pub cards: Vec<String>,
    pub damage: i32,
    pub declared: bool,
}

fn attack(json: &Json) -> Attack {
    Attack {
        seat: json["seat"].position(),
        monster: json["monster"].text(),
        cards: json["cards"].map(Json::text),
        damage: json["damage"].integer(),
        declared: json["declared"].truth(),
    }
}

/// A play that needs a target. `card` is empty for a roll.
#[derive(Clone, Debug)]
pub struct Pending {
    pub seat: usize,
    pub card: String,
    pub monster: String,
}

fn pending(json: &Json) -> Pending {
    Pending {
        seat: json["seat"].position(),
        card: json["card"].text(),
        monster: json["monster"].text(),
    }
}

/// A card that a rival offers as help, and its price.
#[derive(Clone, Debug)]
pub struct Offer {
    pub seat: usize,
    pub monster: String,
    pub card: String,
    pub trophy: bool,
    pub treasures: i32,
}

fn offer(json: &Json) -> Offer {
    Offer {
        seat: json["seat"].position(),
        monster: json["monster"].text(),
        card: json["card"].text(),
        trophy: json["trophy"].truth(),
        treasures: json["treasures"].integer(),
    }
}

#[derive(Clone, Debug)]
pub struct Trophy {
    pub id: String,
    pub points: i32,
}

fn trophy(json: &Json) -> Trophy {
    Trophy {
        id: json["id"].text(),
        points: json["points"].integer(),
    }
}

/// A number of cards for each deck.
#[derive(Clone, Copy, Debug)]
pub struct ByDeck {
    pub castle: i32,
    pub treasure: i32,
}

fn by_deck(json: &Json) -> ByDeck {
    ByDeck {
        castle: json["castle"].integer(),
        treasure: json["treasure"].integer(),
    }
}

/// Each pile, from the bottom up.
#[derive(Clone, Debug)]
pub struct Discards {
    pub castle: Vec<String>,
    pub treasure: Vec<String>,
}

fn discards(json: &Json) -> Discards {
    Discards {
        castle: json["castle"].map(Json::text),
        treasure: json["treasure"].map(Json::text),
    }
}

/// `castle_cards` and `treasures` are short for the two numbers in `holds`.
#[derive(Clone, Debug)]
pub struct Player {
    pub character: String,
    pub score: i32,
    pub trophies: Vec<Trophy>,
    pub holds: ByDeck,
    pub due: i32,
    pub no_help: bool,
    pub castle_cards: i32,
    pub treasures: i32,
}

fn player(json: &Json) -> Player {
    Player {
        character: json["character"].text(),
        score: json["score"].integer(),
        trophies: json["trophies"].map(trophy),
        holds: by_deck(&json["holds"]),
        due: json["due"].integer(),
        no_help: json["no_help"].truth(),
        castle_cards: json["holds"]["castle"].integer(),
        treasures: json["holds"]["treasure"].integer(),
    }
}

/// The monsters are listed by id. `all` is the same view as plain JSON.
#[derive(Clone, Debug)]
pub struct View {
    pub turn: i32,
    pub active: usize,
    pub phase: String,
    pub hand: Vec<String>,
    pub monsters: HashMap<String, Monster>,
    pub walls: Vec<i32>,
    pub towers: Vec<bool>,
    pub players: Vec<Player>,
    pub decks: ByDeck,
    pub discards: Discards,
    pub pool: i32,
    pub gone: Vec<String>,
    pub played: Vec<String>,
    pub moment: String,
    pub pending: Option<Pending>,
    pub attacks: Vec<Attack>,
    pub raider: Option<usize>,
    pub may_ask: bool,
    pub may_roll: bool,
    pub help_against: String,
    pub offers: Vec<Offer>,
    pub deal: Option<Offer>,
    pub discards_any: bool,
    pub given: Vec<usize>,
    pub rubble: Vec<Vec<String>>,
    pub to_arrive: i32,
    pub all: Json,
}

pub fn view(json: &Json) -> View {
    View {
        turn: json["turn"].integer(),
        active: json["active"].position(),
        phase: json["phase"].text(),
        hand: json["hand"].map(Json::text),
        monsters: json["monsters"].by_id(monster),
        walls: json["walls"].map(Json::integer),
        towers: json["towers"].map(Json::truth),
        players: json["players"].map(player),
        decks: by_deck(&json["decks"]),
        discards: discards(&json["discards"]),
        pool: json["pool"].integer(),
        gone: json["gone"].map(Json::text),
        played: json["played"].map(Json::text),
        moment: json["moment"].text(),
        pending: json["pending"].maybe(pending),
        attacks: json["attacks"].map(attack),
        raider: json["raider"].maybe(Json::position),
        may_ask: json["may_ask"].truth(),
        may_roll: json["may_roll"].truth(),
        help_against: json["help_against"].text(),
        offers: json["offers"].map(offer),
        deal: json["deal"].maybe(offer),
        discards_any: json["discards_any"].truth(),
        given: json["given"].map(Json::position),
        rubble: json["rubble"].map(|buried| buried.map(Json::text)),
        to_arrive: json["to_arrive"].integer(),
        all: json.clone(),
    }
}

/// What stays the same for a whole match. The maps are by id, and `tokens` has the monsters as printed.
#[derive(Clone, Debug)]
pub struct Match {
    pub id: String,
    pub mode: String,
    pub seat: usize,
    pub players: usize,
    pub bot_seed: i32,
    pub edition: i32,
    pub cards: HashMap<String, Card>,
    pub tokens: HashMap<String, Token>,
    pub curses: HashMap<String, Curse>,
    pub characters: HashMap<String, Role>,
    pub new_monsters: Vec<Vec<i32>>,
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
        tokens: json["rules"]["monsters"].by_id(token),
        curses: json["rules"]["curses"].by_id(curse),
        characters: json["rules"]["characters"].by_id(role),
        new_monsters: json["rules"]["new_monsters"].map(|cycle| cycle.map(Json::integer)),
    }
}
