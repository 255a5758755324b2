import java.io.IOException;
import java.util.Comparator;

/** A bot for Munchkin Panic. Edit {@code choose}. Whatever you print goes to the bot's log. */
public class Bot {
    /** Returns one of {@code request.legal()}. */
    static String choose(Game.Match match, Arena.Request request) {
        // To start you off: it plays every card that it can, at the weakest monster, and adds to an attack
        // while that falls short. It never bargains.
        Comparator<String> byWorth = Comparator.comparingInt(action -> {
            var words = action.split(":");
            return switch (words[0]) {
                case "monster" -> -request.view().monsters().get(words[1]).health();
                case "play" -> request.decision().equals("play") ? 1 : 0;
                case "add" -> {
                    var attack = request.view().attacks().get(request.view().attacks().size() - 1);
                    yield attack.damage() < request.view().monsters().get(attack.monster()).health() ? 1 : 0;
                }
                default -> 0;
            };
        });
        return request.legal().stream().max(byWorth).orElseThrow();
    }

    public static void main(String[] args) throws IOException {
        Arena.run(Bot::choose);
    }
}
