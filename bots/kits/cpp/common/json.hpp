// Just enough JSON to talk to the referee, so that the bot builds without a library.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

// Any JSON value. A missing field is null, and null reads as zero, false or empty.
struct Json {
    bool is_null = true;
    bool truth = false;
    double number = 0;
    std::string text;
    std::vector<Json> items;  // Of an array, or the values of an object.
    std::vector<std::string> keys;

    const Json& operator[](const std::string& key) const {
        static const Json missing;
        for (size_t i = 0; i < keys.size(); ++i) {
            if (keys[i] == key) return items[i];
        }
        return missing;
    }

    int integer() const { return static_cast<int>(number); }

    std::vector<int> integers() const {
        std::vector<int> all;
        for (const Json& item : items) all.push_back(item.integer());
        return all;
    }

    std::vector<std::string> texts() const {
        std::vector<std::string> all;
        for (const Json& item : items) all.push_back(item.text);
        return all;
    }

    // Makes a T of each item of an array.
    template <typename T>
    std::vector<T> list_of() const {
        return std::vector<T>(items.begin(), items.end());
    }

    // Makes a T of each item of an array, and files it under the item's "id".
    template <typename T>
    std::map<std::string, T> by_id() const {
        std::map<std::string, T> all;
        for (const Json& item : items) all.emplace(item["id"].text, T(item));
        return all;
    }

    // Makes a T of this value, unless it is null.
    template <typename T>
    std::optional<T> maybe() const {
        if (is_null) return std::nullopt;
        return T(*this);
    }
};

// Writes a text as a JSON string, with its quotes.
inline std::string json_string(const std::string& text) {
    std::string written = "\"";
    for (const unsigned char letter : text) {
        if (letter == '"' || letter == '\\' || letter < ' ') {
            char escape[8];
            std::snprintf(escape, sizeof escape, "\\u%04x", letter);
            written += escape;
        } else {
            written += static_cast<char>(letter);
        }
    }
    return written + "\"";
}

// `JsonReader(line).read()` gives the value in that line.
class JsonReader {
public:
    explicit JsonReader(const std::string& source) : source_(source) {}

    Json read() {
        Json value;
        value.is_null = false;
        if (take('[')) {
            while (!take(']')) value.items.push_back(read());
        } else if (take('{')) {
            while (!take('}')) {
                value.keys.push_back(read().text);
                value.items.push_back(read());
            }
        } else if (take('"')) {
            value.text = read_to_quote();
        } else {
            const std::string word = read_word();
            value.is_null = word == "null";
            value.truth = word == "true";
            value.number = std::atof(word.c_str());
        }
        return value;
    }

private:
    // Steps over the next sign, if it is the wanted one.
    bool take(char wanted) {
        // The referee's JSON is valid, so commas and colons can be skipped like spaces.
        at_ = source_.find_first_not_of(" \t\r,:", at_);
        if (source_.at(at_) != wanted) return false;
        ++at_;
        return true;
    }

    std::string read_to_quote() {
        std::string text;
        while (source_.at(at_) != '"') {
            // The protocol's ids need no escapes, so one is stepped over, not decoded.
            if (source_.at(at_) == '\\') ++at_;
            text += source_.at(at_);
            ++at_;
        }
        ++at_;
        return text;
    }

    // Reads a number, true, false or null.
    std::string read_word() {
        const size_t start = at_;
        at_ = source_.find_first_of(",]} ", start);
        if (at_ == start) throw std::runtime_error("this is not JSON");
        return source_.substr(start, at_ - start);
    }

    const std::string& source_;
    size_t at_ = 0;
};
