import java.io.IOException;

/** A bot for GAME_NAME. Edit {@code choose}. Whatever you print goes to the bot's log. */
public class Bot {
    /**
     * Returns one of {@code request.legal()}. The view holds all that your seat knows: read a number with
     * {@code request.view().get("key").integer()}.
     */
    static Arena.Choice choose(Game.Match match, Arena.Request request) {
        // To start you off: the action at a fixed place in the list.
        int last = request.legal().size() - 1;
        int place = (int) Math.round(request.parameter("place", 1) * last);
        return new Arena.Choice(request.legal().get(place));
    }

    public static void main(String[] args) throws IOException {
        Arena.run(Bot::choose);
    }
}
