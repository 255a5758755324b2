import java.io.IOException;
import java.util.Comparator;

/** A bot for Proper Honey. Edit {@code choose}. Whatever you print goes to the bot's log. */
public class Bot {
    /** Returns one of {@code request.legal()}. */
    static String choose(Game.Match match, Arena.Request request) {
        if (request.decision().equals("play")) {
            // To start you off: the card with the biggest base. It never calls the swarm on purpose.
            var hand = request.view().hand().stream().map(match.cards()::get);
            return "play:" + hand.max(Comparator.comparingInt(Game.Card::base)).orElseThrow().id();
        }

        // Without a research card, the hand runs dry.
        var me = request.view().players().get(match.seat());
        var wanted = me.holds().research() > 0 ? "draw:honey" : "draw:research";
        return request.legal().contains(wanted) ? wanted : request.legal().get(0);
    }

    public static void main(String[] args) throws IOException {
        Arena.run(Bot::choose);
    }
}
