"""What each choice would do, for a person who has not read the rules."""

from collections.abc import Sequence

from textual.content import Content

from arena.base.plain_text import counted
from arena.tui.games.look import Advice
from arena.tui.games.siege.board import threats
from arena.tui.palette import MUTED
from engine.dice import Dice
from engine.game import Json
from engine.siege import combat, options, weaknesses
from engine.siege.game import Siege
from engine.siege.narration import describe_card, describe_price, describe_token
from engine.siege.position import Attack
from engine.siege.views import position_from_view

# An option's label, what it does, and what it lights up on the board.
_Told = tuple[str, str, Sequence[str]]

_TITLES = {
    "discard": "Discard before you draw?",
    "draw": "Draw from where?",
    "charity": "Too many treasures: give one up",
    "play": "Your turn: play cards",
    "hit": "Put the weapon on which hit card?",
    "weapon": "Add a weapon?",
    "accept": "Take an offer?",
    "react": "Play a card out of turn?",
    "raid": "Slay it before they do",
    "rubble": "Who takes 1 damage?",
}
_SIMPLE = {
    ("discard", "done"): ("Keep my cards", "You then draw until your hand is full. Discard a card with no target."),
    ("raid", "done"): ("Stop", "The attack that was declared goes on."),
    ("draw", "draw"): ("The deck", "As everyone does."),
    ("offer", "decline"): ("No help", "No bot learns whether you could have helped."),
    ("accept", "refuse"): ("None", "You cannot ask again this turn."),
    ("react", "pass"): ("Pass", "No bot learns that you were asked."),
    ("play", "roll"): ("Roll for a spell", "On 4 to 6, you move any monster. Once a turn, and free."),
    ("play", "ask"): ("Ask for help…", "Once a turn. Rivals may offer one card, for a share of the prize."),
}


class Adviser:
    def __init__(self, game: Siege, names: Sequence[str], question: Json, seat: int) -> None:
        self._box, self._names, self._seat = game.box, names, seat
        self._view, self._decision = question["view"], question["decision"]
        # Only to ask the rules about targets. What it guesses of the secrets is never read.
        self._position = position_from_view(game.box, game.mode, self._view, seat, self._decision, list, Dice("", ""))

    def advise(self, choices: Sequence[str], picked: str) -> Advice:
        _, about, lit = self._tell(picked)
        return Advice(self._title(), [self._tell(each)[0] for each in choices], Content.styled(about, MUTED), lit)

    def _title(self) -> str:
        now = self._position.now
        if now.help_against:
            return f"Help {self._names[self._position.active]} with {self._box.monsters[now.help_against].name}?"
        if now.pending:
            what = self._box.cards[now.pending.card].name if now.pending.card else "Your spell"
            return f"{what}: {'and then' if now.pending.monster else 'the target'}?"
        if self._decision == "weapon" and self._box.edition.several_hit_cards:
            return "Add to the attack?"
        return _TITLES[self._decision]

    def _tell(self, option: str) -> _Told:
        if simple := _SIMPLE.get((self._decision, option)):
            return *simple, self._at_issue()
        verb, *rest = option.split(":")
        if (self._decision, verb) == ("draw", "discard"):
            return "Keep none of them", "They go to the top of the discards, and you draw from the deck.", ()
        if verb in ("play", "discard", "add", "salvage", "give", "offer"):
            return self._about_card(verb, *rest)
        if verb in ("monster", "ask", "boo"):
            return self._about_monster(verb, rest[0])
        return self._about_other(verb, *rest)

    def _at_issue(self) -> list[str]:
        now = self._position.now
        monsters = [now.help_against, *(each.monster for each in now.attacks), *(each.monster for each in now.offers)]
        return [f"monster:{monster}" for monster in monsters if monster]

    def _about_card(self, verb: str, name: str, *terms: str) -> _Told:
        card = self._box.cards[name]
        targets = options.targets(self._position, self._seat, card)
        about = describe_card(card).capitalize() + "."
        if verb == "offer" and terms:
            price = describe_price(terms[0] == "trophy", int(terms[1]))
            return (
                f"For {price}",
                "If your offer is taken, it pays only if the two of you slay it this turn.",
                self._at_issue(),
            )
        if verb == "give" and terms:
            return f"{card.name} to {self._names[int(terms[0])]}", "Charity goes to the lowest score.", ()
        if verb == "discard":
            note = " It has a target now." if targets else " It has no target now." * bool(card.rings)
            return f"Discard {card.name}", about + note, targets
        if (self._decision, card.effect) == ("weapon", "hit"):
            about = "1 more damage in the same attack, so no rival can act between the hits. It can carry a weapon."
            return f"{card.name} +1", about, self._at_issue()
        label = card.name + f" +{card.amount}" * (card.effect == "weapon") + "…" * (verb in ("offer", "give"))
        return label, about, self._at_issue() or targets

    def _about_monster(self, verb: str, name: str) -> _Told:
        monster, token = self._position.monsters[name], self._box.monsters[name]
        label = f"{'Scare ' * (verb == 'boo')}{token.name} {monster.health}, {monster.ring} {monster.arc}"
        spared = "" if weaknesses.may_slay(self._position, self._seat, name) else " Your character cannot slay it so."
        return label, f"It has {monster.health} health; {describe_token(token)}.{spared}", [f"monster:{name}"]

    def _may_slay_with_help(self, monster: str) -> bool:
        needs_only_help = self._position.foe_rule(self._seat, monster) == "needs_help"
        return needs_only_help or weaknesses.may_slay(self._position, self._seat, monster)

    def _slays(self, attack: Attack) -> bool:
        trial = self._position.copy()
        combat.land(trial)
        return attack.monster not in trial.monsters

    def _about_other(self, verb: str, *rest: str) -> _Told:
        now = self._position.now
        match verb, *rest:
            case ["done"]:
                doomed = ", ".join(f"{what} {arc}" for what, arc in sorted(threats(self._view)))
                return "End my turn", f"The monsters then move, and {f'hit {doomed}' if doomed else 'hit nothing'}.", ()
            case ["strike"]:
                attack = now.attacks[-1]
                health = self._position.monsters[attack.monster].health
                about = f"It has {health} health. Unused weapons keep."
                if attack.damage >= health and not self._slays(attack):
                    about = f"It has {health} health, but a character's weakness will leave it 1."
                return f"Strike for {attack.damage}", about, self._at_issue()
            case "accept", seat:
                offer = next(each for each in now.offers if each.seat == int(seat))
                card, price = self._box.cards[offer.card], describe_price(offer.trophy, offer.treasures)
                about = f"{card.name}, {card.amount} damage. You pay {price} if you slay it this turn."
                if self._box.edition.weakness_binds_partners and not self._may_slay_with_help(offer.monster):
                    about += " Your character cannot take its trophy so."
                return f"{self._names[offer.seat]}: {card.amount} for {price}", about, self._at_issue()
            case "seat" | "steal", seat:
                player = self._position.players[int(seat)]
                about = "A random card from that hand." if verb == "steal" else f"{counted(player.score, 'point')}."
                return self._names[int(seat)], about, ()
            case "wall", arc:
                return f"Wall {arc}", "A wall stops monsters once, and wounds one of them.", [f"wall:{arc}"]
            case "trophy", name:
                return self._box.monsters[name].name, "The extra points stay with this trophy.", ()
        ring, *arc_given = rest
        arcs = arc_given or list("123456")
        return f"{ring} {arc_given[0]}" if arc_given else f"{ring}…", "", [f"space:{ring}:{each}" for each in arcs]
