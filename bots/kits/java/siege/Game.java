import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The views and the cards of Munchkin Panic. protocol.md explains each field. */
final class Game {
    static final String NAME = "siege";

    /** Here and below, a text that does not apply is empty. */
    record Card(String id, String name, String deck, String effect, String colour, int amount, List<String> rings) {
        Card(Json json) {
            this(json.get("id").text(), json.get("name").text(), json.get("deck").text(), json.get("effect").text(),
                    json.get("colour").text(), json.get("amount").integer(), json.get("rings").list(Json::text));
        }
    }

    /** A monster as printed. */
    record Token(String id, String name, String ability, int health, int treasures) {
        Token(Json json) {
            this(json.get("id").text(), json.get("name").text(), json.get("ability").text(),
                    json.get("health").integer(), json.get("treasures").integer());
        }
    }

    record Monster(String id, String ring, int arc, int health, boolean stopped) {
        Monster(Json json) {
            this(json.get("id").text(), json.get("ring").text(), json.get("arc").integer(),
                    json.get("health").integer(), json.get("stopped").truth());
        }
    }

    /** One that has not landed yet. */
    record Attack(int seat, String monster, List<String> cards, int damage) {
        Attack(Json json) {
            this(json.get("seat").integer(), json.get("monster").text(), json.get("cards").list(Json::text),
                    json.get("damage").integer());
        }
    }

    record Player(String character, int score, int castleCards, int treasures) {
        Player(Json json) {
            this(json.get("character").text(), json.get("score").integer(), json.get("holds").get("castle").integer(),
                    json.get("holds").get("treasure").integer());
        }
    }

    /** {@code all} has the rest, such as {@code all.get("offers")}. */
    record View(int turn, int active, int pool, List<String> hand, Map<String, Monster> monsters,
            List<Player> players, List<Attack> attacks, List<Integer> walls, List<Boolean> towers, Json all) {
        View(Json json) {
            this(json.get("turn").integer(), json.get("active").integer(), json.get("pool").integer(),
                    json.get("hand").list(Json::text),
                    json.get("monsters").list(Monster::new).stream().collect(Collectors.toMap(Monster::id, it -> it)),
                    json.get("players").list(Player::new), json.get("attacks").list(Attack::new),
                    json.get("walls").list(Json::integer), json.get("towers").list(Json::truth), json);
        }
    }

    /** What stays the same for a whole match. */
    record Match(int seat, int botSeed, String mode, int edition, Map<String, Card> cards, Map<String, Token> tokens) {
        Match(Json json) {
            this(json.get("seat").integer(), json.get("bot_seed").integer(), json.get("mode").text(),
                    Math.max(1, json.get("rules").get("edition").integer()),
                    json.get("rules").get("cards").list(Card::new).stream()
                            .collect(Collectors.toMap(Card::id, it -> it)),
                    json.get("rules").get("monsters").list(Token::new).stream()
                            .collect(Collectors.toMap(Token::id, it -> it)));
        }
    }
}
