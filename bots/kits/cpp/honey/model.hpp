// The rules of Proper Honey, for thinking ahead. It plays with whatever cards and edition the match has.
// After a change here, prove it with check_model.cpp.
//
// It is quick because a card is a small number, and a World has no strings and allocates nothing.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <tuple>

#include "game.hpp"

namespace model {

constexpr int MOST_SEATS = 5;
constexpr int DECK_SIZE = 49;
constexpr int HAND_LIMIT = 9;
constexpr int FULL_BELLY = 8;
constexpr int SWARMS_TO_END = 5;

// The first two are also the two decks. NOTHING is what a seat has played before the first round.
enum Kind { HONEY, RESEARCH, SWARM, NOTHING };
enum class Phase { play, draw, consolation, over };

// To play a card, the action is that card's index in `Rules::cards`. These are the other actions.
using Action = int;
constexpr Action DRAW_HONEY = 200;
constexpr Action DRAW_RESEARCH = 201;
constexpr Action TAKE_HONEY = 202;
// One action for each seat. That of a seat with nothing to decide is ignored.
using Actions = std::array<Action, MOST_SEATS>;

// Like a std::vector of cards, seats or actions, but with room for only so many.
template <int ROOM>
class List {
public:
    int size() const { return size_; }
    bool empty() const { return size_ == 0; }
    int operator[](int index) const { return items_[index]; }
    uint8_t* begin() { return items_; }
    uint8_t* end() { return items_ + size_; }
    const uint8_t* begin() const { return items_; }
    const uint8_t* end() const { return items_ + size_; }

    void push(int item) { items_[size_++] = static_cast<uint8_t>(item); }
    int pop() { return items_[--size_]; }
    void clear() { size_ = 0; }

    // Adds the item so that a sorted list stays sorted.
    void insert_sorted(int item) {
        int place = size_++;
        for (; place > 0 && items_[place - 1] > item; --place) items_[place] = items_[place - 1];
        items_[place] = static_cast<uint8_t>(item);
    }

    void remove(int item) { size_ = static_cast<int>(std::remove(begin(), end(), item) - begin()); }

private:
    uint8_t items_[ROOM] = {};
    int size_ = 0;
};

inline Kind kind_named(const std::string& name) {
    if (name == "honey") return HONEY;
    if (name == "research") return RESEARCH;
    return name == "swarm" ? SWARM : NOTHING;
}

// A card as printed. Each bonus has an entry for each Kind.
struct PrintedCard {
    using Bonus = std::array<int, 4>;

    std::string id;
    Kind kind;
    int number;
    int base;
    Bonus left;
    Bonus right;
    Bonus previous;
    bool gift;
    int start_cards;

    explicit PrintedCard(const Card& card)
        : id(card.id),
          kind(kind_named(card.kind)),
          number(card.number),
          base(card.base),
          left(bonus_from(card.left)),
          right(bonus_from(card.right)),
          previous(bonus_from(card.previous)),
          gift(card.gift),
          start_cards(card.start_cards) {}

    static Bonus bonus_from(const ByKind& bonus) { return {bonus.honey, bonus.research, bonus.swarm, 0}; }
};

// What stays the same for a whole match. It must outlive every World that is made with it.
struct Rules {
    // In the order of their ids.
    std::vector<PrintedCard> cards;
    int edition;

    explicit Rules(const Match& match) : edition(match.edition) {
        for (const auto& [id, card] : match.cards) cards.emplace_back(card);
    }

    int card_with_id(const std::string& id) const {
        for (size_t index = 0; index < cards.size(); ++index) {
            if (cards[index].id == id) return static_cast<int>(index);
        }
        throw std::runtime_error("there is no card " + id);
    }

    // The action as the protocol writes it.
    std::string text_of(Action action) const {
        if (action == DRAW_HONEY) return "draw:honey";
        if (action == DRAW_RESEARCH) return "draw:research";
        if (action == TAKE_HONEY) return "take:honey";
        return "play:" + cards[action].id;
    }
};

// What one seat has.
struct Seat {
    // Sorted. The swarm card never leaves it.
    List<HAND_LIMIT> hand;
    int swarm_card = 0;
    // How many cards of the hand came from each deck.
    std::array<int, 2> holds = {};
    int honey = 0;
    int experience = 0;
    int swarms = 0;
    Kind previous = NOTHING;

    // A swarm goes to the seats that have the most of this.
    int pull() const { return honey + experience; }
};

// A whole game, secrets included. Copy it with `=`, which is cheap. sample.hpp makes one from a request.
class World {
public:
    const Rules* rules = nullptr;
    int seats = 0;
    std::array<Seat, MOST_SEATS> players;
    // The top card is the last.
    std::array<List<DECK_SIZE>, 2> decks;
    List<2 * DECK_SIZE> played;
    int round = 0;
    Phase phase = Phase::play;
    // Each seat's card in this round. It is empty until the cards are revealed.
    List<MOST_SEATS> revealed;
    // The seats that have yet to draw or to take a consolation. The first is deciding.
    List<MOST_SEATS> queue;
    int draws_left = 0;

    bool must_decide(int seat) const {
        if (phase == Phase::over) return false;
        return phase == Phase::play || seat == queue[0];
    }

    // The seat's actions, in the protocol's order. There may be only one, or none if the seat has nothing to decide.
    List<HAND_LIMIT> legal(int seat) const {
        List<HAND_LIMIT> actions;
        if (!must_decide(seat)) return actions;
        if (phase == Phase::play) return players[seat].hand;
        if (phase == Phase::consolation) actions.push(TAKE_HONEY);
        const bool has_room = players[seat].hand.size() < HAND_LIMIT;
        if (has_room && !decks[HONEY].empty()) actions.push(DRAW_HONEY);
        if (has_room && !decks[RESEARCH].empty()) actions.push(DRAW_RESEARCH);
        return actions;
    }

    // Plays on to the next decision. The actions must be legal: for speed, that is not checked.
    void apply(const Actions& actions) {
        if (phase == Phase::play) {
            reveal(actions);
        } else if (phase == Phase::draw) {
            draw(actions[queue[0]]);
        } else if (phase == Phase::consolation) {
            console(actions[queue[0]]);
        }
    }

    // The seat's place as things stand, which is 1 plus the number of seats that are strictly ahead.
    int rank(int seat) const {
        int place = 1;
        for (int other = 0; other < seats; ++other) {
            if (score(other) > score(seat)) ++place;
        }
        return place;
    }

private:
    // Swarms count first, and each further number breaks ties.
    std::tuple<int, int, int, int> score(int seat) const {
        const Seat& player = players[seat];
        return {player.swarms, player.experience, player.honey, player.hand.size()};
    }

    int left_of(int seat) const { return seat + 1 == seats ? 0 : seat + 1; }
    int right_of(int seat) const { return seat == 0 ? seats - 1 : seat - 1; }
    int cards_in_decks() const { return decks[HONEY].size() + decks[RESEARCH].size(); }
    const PrintedCard& card_of(int seat) const { return rules->cards[revealed[seat]]; }

    // The honey or the draws that the seat's revealed card gives in this round.
    int amount_of(int seat) const {
        const PrintedCard& card = card_of(seat);
        const int from_left = card.left[card_of(left_of(seat)).kind];
        const int from_right = card.right[card_of(right_of(seat)).kind];
        return card.base + from_left + from_right + card.previous[players[seat].previous];
    }

    // The seats that played this kind, in ascending order of their cards' numbers.
    List<MOST_SEATS> who_played(Kind kind) const {
        // Within a kind, the cards' indices are in the order of their numbers.
        List<MOST_SEATS> cards;
        for (const int card : revealed) {
            if (rules->cards[card].kind == kind) cards.insert_sorted(card);
        }
        List<MOST_SEATS> owners;
        for (const int card : cards) {
            int seat = 0;
            while (revealed[seat] != card) ++seat;
            owners.push(seat);
        }
        return owners;
    }

    // Turns up every seat's card and pays the honey cards. The research cards draw next.
    void reveal(const Actions& actions) {
        for (int seat = 0; seat < seats; ++seat) revealed.push(actions[seat]);
        for (int seat = 0; seat < seats; ++seat) {
            const Kind kind = card_of(seat).kind;
            if (kind == SWARM) continue;
            players[seat].hand.remove(revealed[seat]);
            players[seat].holds[kind] -= 1;
            played.push(revealed[seat]);
            if (kind == HONEY) {
                players[seat].honey += amount_of(seat);
                give_gift(seat);
            }
        }
        eat();
        queue = who_played(RESEARCH);
        find_next_drawer();
    }

    void draw(Action action) {
        take_card(queue[0], action);
        draws_left -= 1;
        if (draws_left == 0 || cards_in_decks() == 0) {
            finish_drawer();
            find_next_drawer();
        }
    }

    // Gives its consolation to a seat that has called the swarm in vain.
    void console(Action action) {
        const int seat = queue[0];
        queue.remove(seat);
        if (action == TAKE_HONEY) {
            players[seat].honey += 1;
        } else {
            take_card(seat, action);
        }
        if (queue.empty()) {
            eat();
            finish_round();
        }
    }

    // Stops at the next seat in the queue that can draw. If there is none, the round goes on to the swarms.
    void find_next_drawer() {
        while (!queue.empty()) {
            const Seat& player = players[queue[0]];
            // Round 0 is that of the starting draws.
            const int owed = round == 0 ? rules->cards[player.swarm_card].start_cards : amount_of(queue[0]);
            draws_left = std::min(owed, HAND_LIMIT - player.hand.size());
            if (rules->edition >= 2) draws_left = std::min(draws_left, cards_in_decks());
            if (draws_left > 0 && cards_in_decks() > 0) {
                phase = Phase::draw;
                return;
            }
            finish_drawer();
        }
        if (round == 0) {
            round = 1;
            phase = Phase::play;
        } else {
            eat();
            call_swarms();
        }
    }

    void finish_drawer() {
        const int seat = queue[0];
        queue.remove(seat);
        draws_left = 0;
        if (round > 0) give_gift(seat);
    }

    // Gives each called swarm to the seats with the most honey and experience. A caller that won none is consoled.
    void call_swarms() {
        queue = who_played(SWARM);
        const int calls = queue.size();
        for (int call = 0; call < calls; ++call) {
            int most = 0;
            for (int seat = 0; seat < seats; ++seat) most = std::max(most, players[seat].pull());
            for (int seat = 0; seat < seats; ++seat) {
                if (most > 0 && players[seat].pull() == most) {
                    players[seat].swarms += 1;
                    players[seat].honey = 0;
                    queue.remove(seat);
                }
            }
        }
        if (queue.empty()) {
            finish_round();
        } else {
            phase = Phase::consolation;
        }
    }

    void finish_round() {
        bool is_over = decks[HONEY].empty() || decks[RESEARCH].empty();
        for (int seat = 0; seat < seats; ++seat) {
            players[seat].previous = card_of(seat).kind;
            if (players[seat].swarms >= SWARMS_TO_END) is_over = true;
        }
        revealed.clear();
        if (is_over) {
            phase = Phase::over;
        } else {
            round += 1;
            phase = Phase::play;
        }
    }

    void take_card(int seat, Action action) {
        const Kind deck = action == DRAW_HONEY ? HONEY : RESEARCH;
        players[seat].hand.insert_sorted(decks[deck].pop());
        players[seat].holds[deck] += 1;
    }

    void give_gift(int giver) {
        if (!card_of(giver).gift) return;
        players[left_of(giver)].honey += 1;
        players[right_of(giver)].honey += 1;
    }

    // Turns the honey of every seat with a full belly into 1 experience.
    void eat() {
        for (int seat = 0; seat < seats; ++seat) {
            if (players[seat].honey >= FULL_BELLY) {
                players[seat].honey = 0;
                players[seat].experience += 1;
            }
        }
    }
};

}  // namespace model
