import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The views and the cards of Munchkin Panic. protocol.md explains each field. */
final class Game {
    static final String NAME = "siege";

    /** Here and below, a text that does not apply is empty. */
    record Card(
            String id,
            String name,
            String deck,
            String type,
            String effect,
            int copies,
            int amount,
            List<String> rings,
            String colour,
            String to,
            boolean more) {
        Card(Json json) {
            this(
                    json.get("id").text(),
                    json.get("name").text(),
                    json.get("deck").text(),
                    json.get("type").text(),
                    json.get("effect").text(),
                    json.get("copies").integer(),
                    json.get("amount").integer(),
                    json.get("rings").list(Json::text),
                    json.get("colour").text(),
                    json.get("to").text(),
                    json.get("more").truth());
        }
    }

    /** A monster as printed. */
    record Token(String id, String name, int health, int treasures, String ability) {
        Token(Json json) {
            this(
                    json.get("id").text(),
                    json.get("name").text(),
                    json.get("health").integer(),
                    json.get("treasures").integer(),
                    json.get("ability").text());
        }
    }

    record Curse(String id, String name, String effect, String colour) {
        Curse(Json json) {
            this(
                    json.get("id").text(),
                    json.get("name").text(),
                    json.get("effect").text(),
                    json.get("colour").text());
        }
    }

    /** One of the characters that a seat may have. */
    record Role(String id, String name, String gift, String foe, String foeRule) {
        Role(Json json) {
            this(
                    json.get("id").text(),
                    json.get("name").text(),
                    json.get("gift").text(),
                    json.get("foe").text(),
                    json.get("foe_rule").text());
        }
    }

    /** A monster on the board. */
    record Monster(String id, String ring, int arc, int health, boolean stopped, int hits) {
        Monster(Json json) {
            this(
                    json.get("id").text(),
                    json.get("ring").text(),
                    json.get("arc").integer(),
                    json.get("health").integer(),
                    json.get("stopped").truth(),
                    json.get("hits").integer());
        }
    }

    /** An attack that has not landed yet. */
    record Attack(int seat, String monster, List<String> cards, int damage, boolean declared) {
        Attack(Json json) {
            this(
                    json.get("seat").integer(),
                    json.get("monster").text(),
                    json.get("cards").list(Json::text),
                    json.get("damage").integer(),
                    json.get("declared").truth());
        }
    }

    /** A play that needs a target. {@code card} is empty for a roll. */
    record Pending(int seat, String card, String monster) {
        Pending(Json json) {
            this(
                    json.get("seat").integer(),
                    json.get("card").text(),
                    json.get("monster").text());
        }
    }

    /** A card that a rival offers as help, and its price. */
    record Offer(int seat, String monster, String card, boolean trophy, int treasures) {
        Offer(Json json) {
            this(
                    json.get("seat").integer(),
                    json.get("monster").text(),
                    json.get("card").text(),
                    json.get("trophy").truth(),
                    json.get("treasures").integer());
        }
    }

    record Trophy(String id, int points) {
        Trophy(Json json) {
            this(
                    json.get("id").text(),
                    json.get("points").integer());
        }
    }

    /** A number of cards for each deck. */
    record ByDeck(int castle, int treasure) {
        ByDeck(Json json) {
            this(
                    json.get("castle").integer(),
                    json.get("treasure").integer());
        }
    }

    /** Each pile, from the bottom up. */
    record Discards(List<String> castle, List<String> treasure) {
        Discards(Json json) {
            this(
                    json.get("castle").list(Json::text),
                    json.get("treasure").list(Json::text));
        }
    }

    /** {@code castleCards} and {@code treasures} are short for the two numbers in {@code holds}. */
    record Player(
            String character,
            int score,
            List<Trophy> trophies,
            ByDeck holds,
            int due,
            boolean noHelp,
            int castleCards,
            int treasures) {
        Player(Json json) {
            this(
                    json.get("character").text(),
                    json.get("score").integer(),
                    json.get("trophies").list(Trophy::new),
                    new ByDeck(json.get("holds")),
                    json.get("due").integer(),
                    json.get("no_help").truth(),
                    json.get("holds").get("castle").integer(),
                    json.get("holds").get("treasure").integer());
        }
    }

    /** The monsters are listed by id. {@code all} is the same view as plain JSON. */
    record View(
            int turn,
            int active,
            String phase,
            List<String> hand,
            Map<String, Monster> monsters,
            List<Integer> walls,
            List<Boolean> towers,
            List<Player> players,
            ByDeck decks,
            Discards discards,
            int pool,
            List<String> gone,
            List<String> played,
            String moment,
            Optional<Pending> pending,
            List<Attack> attacks,
            Optional<Integer> raider,
            boolean mayAsk,
            boolean mayRoll,
            String helpAgainst,
            List<Offer> offers,
            Optional<Offer> deal,
            boolean discardsAny,
            List<Integer> given,
            List<List<String>> rubble,
            int toArrive,
            Json all) {
        View(Json json) {
            this(
                    json.get("turn").integer(),
                    json.get("active").integer(),
                    json.get("phase").text(),
                    json.get("hand").list(Json::text),
                    json.get("monsters").byId(Monster::new),
                    json.get("walls").list(Json::integer),
                    json.get("towers").list(Json::truth),
                    json.get("players").list(Player::new),
                    new ByDeck(json.get("decks")),
                    new Discards(json.get("discards")),
                    json.get("pool").integer(),
                    json.get("gone").list(Json::text),
                    json.get("played").list(Json::text),
                    json.get("moment").text(),
                    json.get("pending").maybe(Pending::new),
                    json.get("attacks").list(Attack::new),
                    json.get("raider").maybe(Json::integer),
                    json.get("may_ask").truth(),
                    json.get("may_roll").truth(),
                    json.get("help_against").text(),
                    json.get("offers").list(Offer::new),
                    json.get("deal").maybe(Offer::new),
                    json.get("discards_any").truth(),
                    json.get("given").list(Json::integer),
                    json.get("rubble").list(buried -> buried.list(Json::text)),
                    json.get("to_arrive").integer(),
                    json);
        }
    }

    /** What stays the same for a whole match. The maps are by id, and {@code tokens} has the monsters as printed. */
    record Match(
            String id,
            String mode,
            int seat,
            int players,
            int botSeed,
            int edition,
            Map<String, Card> cards,
            Map<String, Token> tokens,
            Map<String, Curse> curses,
            Map<String, Role> characters,
            List<List<Integer>> newMonsters) {
        Match(Json json) {
            this(
                    json.get("match").text(),
                    json.get("mode").text(),
                    json.get("seat").integer(),
                    json.get("players").integer(),
                    json.get("bot_seed").integer(),
                    Math.max(1, json.get("rules").get("edition").integer()),
                    json.get("rules").get("cards").byId(Card::new),
                    json.get("rules").get("monsters").byId(Token::new),
                    json.get("rules").get("curses").byId(Curse::new),
                    json.get("rules").get("characters").byId(Role::new),
                    json.get("rules").get("new_monsters").list(cycle -> cycle.list(Json::integer)));
        }
    }
}
