import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Just enough JSON to talk to the referee, so that the bot builds without a library.
 * A missing field, like null, reads as zero, false or empty.
 */
record Json(Object value) {
    static Json parse(String source) {
        return new Reader(source).read();
    }

    Json get(String key) {
        return value instanceof Map<?, ?> fields && fields.get(key) instanceof Json field ? field : new Json(null);
    }

    double number() {
        return value instanceof Double number ? number : 0;
    }

    int integer() {
        return (int) number();
    }

    boolean truth() {
        return Boolean.TRUE.equals(value);
    }

    String text() {
        return value instanceof String text ? text : "";
    }

    /** Converts each item of an array. */
    <T> List<T> list(Function<Json, T> convert) {
        return value instanceof List<?> items ? items.stream().map(Json.class::cast).map(convert).toList() : List.of();
    }

    /** Converts each item of an array, and files it under the item's "id". */
    <T> Map<String, T> byId(Function<Json, T> convert) {
        var all = new LinkedHashMap<String, T>();
        for (var item : list(each -> each)) all.put(item.get("id").text(), convert.apply(item));
        return all;
    }

    /** Converts this value, unless it is null. */
    <T> Optional<T> maybe(Function<Json, T> convert) {
        return value == null ? Optional.empty() : Optional.of(convert.apply(this));
    }

    /** Writes a text as a JSON string, with its quotes. It is all ASCII, so the console's encoding does not matter. */
    static String quoted(String text) {
        var written = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            boolean isPlain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
            written.append(isPlain ? String.valueOf(letter) : String.format("\\u%04x", (int) letter));
        }
        return written + "\"";
    }

    private static final class Reader {
        private final String source;
        private int at;

        Reader(String source) {
            this.source = source;
        }

        Json read() {
            if (take('[')) {
                var items = new ArrayList<Json>();
                while (!take(']')) items.add(read());
                return new Json(items);
            }
            if (take('{')) {
                var fields = new HashMap<String, Json>();
                while (!take('}')) fields.put(read().text(), read());
                return new Json(fields);
            }
            if (take('"')) {
                var text = new StringBuilder();
                // The protocol's strings need no escapes, so one is stepped over, not decoded.
                for (char c; (c = source.charAt(at++)) != '"'; ) text.append(c == '\\' ? source.charAt(at++) : c);
                return new Json(text.toString());
            }
            int start = at;
            while (",]} ".indexOf(source.charAt(at)) < 0) at++;
            var word = source.substring(start, at);
            return switch (word) {
                case "null" -> new Json(null);
                case "true", "false" -> new Json(Boolean.valueOf(word));
                default -> new Json(Double.valueOf(word));
            };
        }

        /** The referee's JSON is valid, so commas and colons can be skipped like spaces. */
        private boolean take(char wanted) {
            while (" \t\r,:".indexOf(source.charAt(at)) >= 0) at++;
            if (source.charAt(at) != wanted) return false;
            at++;
            return true;
        }
    }
}
