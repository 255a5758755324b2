import java.io.IOException;

/** A bot for GAME_NAME. Edit {@code choose}. Whatever you print goes to the bot's log. */
public class Bot {
    /**
     * Returns one of {@code request.legal()}. The view holds all that your seat knows: read a number with
     * {@code request.view().get("key").integer()}.
     */
    static String choose(Game.Match match, Arena.Request request) {
        // To start you off: the last legal action.
        return request.legal().get(request.legal().size() - 1);
    }

    public static void main(String[] args) throws IOException {
        Arena.run(Bot::choose);
    }
}
