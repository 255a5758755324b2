import java.io.IOException;

/** A bot for Munchkin Panic. Edit {@code choose}. Whatever you print goes to the bot's log. */
public class Bot {
    /**
     * To start you off: it plays the cards that it can spare, at the weakest monster, and adds to an attack
     * while that falls short. It never bargains.
     */
    static int worth(String action, Arena.Request request) {
        var view = request.view();
        var words = action.split(":");
        var verb = words[0];
        if (verb.equals("monster")) return -view.monsters().get(words[1]).health();
        if (verb.equals("add")) {
            var attack = view.attacks().get(view.attacks().size() - 1);
            return attack.damage() < view.monsters().get(attack.monster()).health() ? 1 : 0;
        }
        if (verb.equals("play") && request.decision().equals("play")) {
            return view.hand().size() > request.parameter("reserve", 5) ? 1 : 0;
        }
        return 0;
    }

    /** Returns one of {@code request.legal()}. */
    static Arena.Choice choose(Game.Match match, Arena.Request request) {
        var best = request.legal().get(0);
        for (var action : request.legal()) {
            if (worth(action, request) > worth(best, request)) best = action;
        }
        return new Arena.Choice(best);
    }

    public static void main(String[] args) throws IOException {
        Arena.run(Bot::choose);
    }
}
