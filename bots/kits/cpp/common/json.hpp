// Just enough JSON to read the referee, so that the bot builds without a library.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

// A missing field, like null, reads as zero, false or empty.
struct Json {
    bool truth = false;
    double number = 0;
    std::string text;
    std::vector<Json> items;  // Of an array, or the values of an object.
    std::vector<std::string> keys;

    const Json& operator[](const std::string& key) const {
        static const Json missing;
        for (size_t i = 0; i < keys.size(); ++i)
            if (keys[i] == key) return items[i];
        return missing;
    }

    int integer() const { return static_cast<int>(number); }

    std::vector<std::string> texts() const {
        std::vector<std::string> all;
        for (const Json& item : items) all.push_back(item.text);
        return all;
    }
};

class JsonReader {
public:
    explicit JsonReader(const std::string& source) : source_(source) {}

    Json read() {
        Json value;
        if (take('[')) {
            while (!take(']')) value.items.push_back(read());
        } else if (take('{')) {
            while (!take('}')) {
                value.keys.push_back(read().text);
                value.items.push_back(read());
            }
        } else if (take('"')) {
            // The protocol's strings need no escapes, so one is stepped over, not decoded.
            for (char c; (c = source_.at(at_++)) != '"';) value.text += c == '\\' ? source_.at(at_++) : c;
        } else {
            const std::string word = source_.substr(at_, source_.find_first_of(",]} ", at_) - at_);
            at_ += word.size();
            value.truth = word == "true";
            if (word != "true" && word != "false" && word != "null") value.number = std::stod(word);
        }
        return value;
    }

private:
    // The referee's JSON is valid, so commas and colons can be skipped like spaces.
    bool take(char wanted) {
        at_ = source_.find_first_not_of(" \t\r,:", at_);
        if (source_.at(at_) != wanted) return false;
        ++at_;
        return true;
    }

    const std::string& source_;
    size_t at_ = 0;
};
