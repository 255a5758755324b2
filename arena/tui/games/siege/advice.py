"""What each choice would do, for a person who has not read the rules."""

from collections.abc import Sequence
from typing import NamedTuple

from textual.content import Content

from arena.base.plain_text import counted
from arena.tui.games.look import Advice
from arena.tui.games.siege.board import threats
from arena.tui.games.siege.hand import card_label
from arena.tui.palette import MUTED
from engine.dice import Dice
from engine.game import Json
from engine.siege import combat, options, weaknesses
from engine.siege.box import ARCS
from engine.siege.game import Siege
from engine.siege.narration import describe_card, describe_price, describe_token
from engine.siege.position import Attack
from engine.siege.views import position_from_view


class _Option(NamedTuple):
    """An option's label, what it does, and what it highlights on the board."""

    label: str
    about: str
    lit: Sequence[str] = ()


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
# The options whose words never change, by decision and action.
_SIMPLE = {
    ("discard", "done"): _Option(
        "Keep my cards", "You then draw until your hand is full. Discard a card with no target."
    ),
    ("raid", "done"): _Option("Stop", "The attack that was declared goes on."),
    ("draw", "draw"): _Option("The deck", "As everyone does."),
    ("offer", "decline"): _Option("No help", "No bot learns whether you could have helped."),
    ("accept", "refuse"): _Option("None", "You cannot ask again this turn."),
    ("react", "pass"): _Option("Pass", "No bot learns that you were asked."),
    ("play", "roll"): _Option("Roll for a spell", "On 4 to 6, you move any monster. Once a turn, and free."),
    ("play", "ask"): _Option("Ask for help…", "Once a turn. Rivals may offer one card, for a share of the prize."),
}


class Adviser:
    """Explains the options of one question, which is an `act` message."""

    def __init__(self, game: Siege, names: Sequence[str], question: Json, seat: int) -> None:
        self._box = game.box
        self._names = names
        self._seat = seat
        self._view = question["view"]
        self._decision = question["decision"]
        # It serves only to ask the rules about targets. What it guesses of the secrets is never read.
        self._position = position_from_view(
            game.box, game.mode, self._view, seat, self._decision, shuffle=list, dice=Dice("", "")
        )

    def advise(self, choices: Sequence[str], picked: str) -> Advice:
        labels = [self._explain(choice).label for choice in choices]
        option = self._explain(picked)
        return Advice(self._title(), labels, Content.styled(option.about, MUTED), option.lit)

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

    def _explain(self, choice: str) -> _Option:
        """Explains an action, or a menu, which is the first part of several actions."""
        simple = _SIMPLE.get((self._decision, choice))
        if simple:
            return simple._replace(lit=self._monsters_at_issue())
        match choice.split(":"):
            case ["discard", _] if self._decision == "draw":
                return _Option("Keep none of them", "They go to the top of the discards, and you draw from the deck.")
            case ["offer", _, trophy, treasures]:
                price = describe_price(trophy == "trophy", int(treasures))
                about = "If your offer is taken, it pays only if the two of you slay it this turn."
                return _Option(f"For {price}", about, self._monsters_at_issue())
            case ["give", card, seat]:
                label = f"{self._box.cards[card].name} to {self._names[int(seat)]}"
                return _Option(label, "Charity goes to the lowest score.")
            case ["play" | "discard" | "add" | "salvage" | "give" | "offer" as verb, card]:
                return self._about_card(verb, card)
            case ["monster" | "ask" | "boo" as verb, monster]:
                return self._about_monster(verb, monster)
            case ["done"]:
                return self._about_ending_the_turn()
            case ["strike"]:
                return self._about_striking()
            case ["accept", seat]:
                return self._about_accepting(int(seat))
            case ["steal", seat]:
                return _Option(self._names[int(seat)], "A random card from that hand.")
            case ["seat", seat]:
                score = self._position.players[int(seat)].score
                return _Option(self._names[int(seat)], f"{counted(score, 'point')}.")
            case ["wall", arc]:
                return _Option(f"Wall {arc}", "A wall stops monsters once, and wounds one of them.", [choice])
            case ["trophy", monster]:
                return _Option(self._box.monsters[monster].name, "The extra points stay with this trophy.")
            case ["space", ring]:
                return _Option(f"{ring}…", "", [f"space:{ring}:{arc}" for arc in ARCS])
            case ["space", ring, arc]:
                return _Option(f"{ring} {arc}", "", [choice])
        raise ValueError(f"not an action of Munchkin Panic: {choice}")

    def _monsters_at_issue(self) -> list[str]:
        """Lists the monsters that are being attacked or bargained over, in the form that the board highlights."""
        now = self._position.now
        monsters = [now.help_against] if now.help_against else []
        monsters += [attack.monster for attack in now.attacks]
        monsters += [offer.monster for offer in now.offers]
        return [f"monster:{monster}" for monster in monsters]

    def _about_card(self, verb: str, name: str) -> _Option:
        card = self._box.cards[name]
        targets = options.targets(self._position, self._seat, card)
        about = describe_card(card).capitalize() + "."
        if verb == "discard":
            if targets:
                about += " It has a target now."
            elif card.rings:
                about += " It has no target now."
            return _Option(f"Discard {card.name}", about, targets)
        if self._decision == "weapon" and card.effect == "hit":
            about = "1 more damage in the same attack, so no rival can act between the hits. It can carry a weapon."
            return _Option(f"{card.name} +1", about, self._monsters_at_issue())
        label = card_label(card)
        if verb in ("offer", "give"):
            label += "…"  # It opens a menu.
        return _Option(label, about, self._monsters_at_issue() or targets)

    def _about_monster(self, verb: str, name: str) -> _Option:
        monster = self._position.monsters[name]
        token = self._box.monsters[name]
        label = f"{token.name} {monster.health}, {monster.ring} {monster.arc}"
        if verb == "boo":
            label = f"Scare {label}"
        about = f"It has {monster.health} health; {describe_token(token)}."
        if not weaknesses.may_slay(self._position, self._seat, name):
            about += " Your character cannot slay it so."
        return _Option(label, about, [f"monster:{name}"])

    def _about_ending_the_turn(self) -> _Option:
        doomed = ", ".join(f"{kind} {arc}" for kind, arc in sorted(threats(self._view)))
        return _Option("End my turn", f"The monsters then move, and hit {doomed or 'nothing'}.")

    def _about_striking(self) -> _Option:
        attack = self._position.now.attacks[-1]
        health = self._position.monsters[attack.monster].health
        about = f"It has {health} health. Unused weapons keep."
        if attack.damage >= health and not self._would_slay(attack):
            about = f"It has {health} health, but a character's weakness will leave it 1."
        return _Option(f"Strike for {attack.damage}", about, self._monsters_at_issue())

    def _would_slay(self, attack: Attack) -> bool:
        trial = self._position.copy()
        combat.land(trial)
        return attack.monster not in trial.monsters

    def _about_accepting(self, helper: int) -> _Option:
        offer = next(each for each in self._position.now.offers if each.seat == helper)
        card = self._box.cards[offer.card]
        price = describe_price(offer.trophy, offer.treasures)
        about = f"{card.name}, {card.amount} damage. You pay {price} if you slay it this turn."
        if self._box.edition.weakness_binds_partners and not self._may_slay_with_help(offer.monster):
            about += " Your character cannot take its trophy so."
        return _Option(f"{self._names[helper]}: {card.amount} for {price}", about, self._monsters_at_issue())

    def _may_slay_with_help(self, monster: str) -> bool:
        needs_only_help = self._position.foe_rule(self._seat, monster) == "needs_help"
        return needs_only_help or weaknesses.may_slay(self._position, self._seat, monster)
