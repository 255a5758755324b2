import java.io.IOException;
import java.util.List;

/** A bot for Proper Honey. Edit {@code choose}. Whatever you print goes to the bot's log. */
public class Bot {
    /** How far this seat is ahead of its best rival, in honey and experience. */
    static int leadOf(int seat, List<Game.Player> players) {
        int bestRival = 0;
        for (int other = 0; other < players.size(); other++) {
            var rival = players.get(other);
            if (other != seat) bestRival = Math.max(bestRival, rival.honey() + rival.experience());
        }
        return players.get(seat).honey() + players.get(seat).experience() - bestRival;
    }

    /** Returns one of {@code request.legal()}. */
    static Arena.Choice choose(Game.Match match, Arena.Request request) {
        var me = request.view().players().get(match.seat());
        if (request.decision().equals("play")) {
            // To start you off: the swarm if it is very far ahead, and otherwise the card with the biggest base.
            int lead = leadOf(match.seat(), request.view().players());
            if (lead >= request.parameter("swarm_lead", 12)) {
                return new Arena.Choice("play:" + me.swarmCard(), "ahead by " + lead);
            }
            var best = request.view().hand().get(0);
            for (var card : request.view().hand()) {
                if (match.cards().get(card).base() > match.cards().get(best).base()) best = card;
            }
            return new Arena.Choice("play:" + best);
        }

        // Without a research card, the hand runs dry.
        var wanted = me.holds().research() > 0 ? "draw:honey" : "draw:research";
        return new Arena.Choice(request.legal().contains(wanted) ? wanted : request.legal().get(0));
    }

    public static void main(String[] args) throws IOException {
        Arena.run(Bot::choose);
    }
}
