"""This module says what a name on a ladder stands for.

An entrant has bots, and a bot has versions. The first version is listed under the bot's name, and the later ones as
`name@2`, `name@3`. A house bot, or a person, has no owner and is its own only version.
Names are compared by `name_key`.
"""

from itertools import count

from ladder.store import Listing, Store, name_key

VERSION_MARK = "@"


def family_of(name: str, listing: Listing) -> str:
    """Returns the name of the bot that this is a version of."""
    return listing.family or name


class Names:
    """These are a ladder's names at one moment. To rely on an answer, ask and write in one transaction."""

    def __init__(self, store: Store) -> None:
        self.listings = store.bots()
        self._listed = {name_key(name): name for name in self.listings}
        self._entrants = {name_key(name): name for (name,) in store.rows("SELECT name FROM entrants")}

    def entrant(self, typed: str) -> str | None:
        """Returns the entrant's name as the ladder spells it, or None if there is no such entrant."""
        return self._entrants.get(name_key(typed))

    def version(self, typed: str) -> str | None:
        """Returns the version's name as the ladder spells it, or None. `name@1` means a bot's first version."""
        key = name_key(typed)
        return self._listed.get(key) or self._listed.get(key.removesuffix(f"{VERSION_MARK}1"))

    def versions_of(self, typed: str) -> list[str]:
        """Lists all versions of the bot of this name, oldest first."""
        key = name_key(typed)
        return [name for name, listing in self.listings.items() if name_key(family_of(name, listing)) == key]

    def owned_by(self, entrant: str) -> list[str]:
        return [name for name, listing in self.listings.items() if listing.owner == entrant]

    def may_name_a_bot(self, entrant: str, family: str) -> bool:
        """Says whether this is the name of one of the entrant's bots, or else stands for nobody else."""
        versions = self.versions_of(family)
        if versions:
            return self.listings[versions[0]].owner == entrant
        return self.entrant(family) in (None, entrant) and name_key(family) not in self._listed

    def usual_bot_name(self, entrant: str) -> str:
        """Returns the entrant's own name, with a number added if someone had it before the entrant was invited."""
        if self.may_name_a_bot(entrant, entrant):
            return entrant
        numbered = (f"{entrant}-{number}" for number in count(2))
        return next(name for name in numbered if self.may_name_a_bot(entrant, name))

    def next_version(self, family: str) -> str:
        """Returns a free name for the next version of this bot."""
        earlier = len(self.versions_of(family))
        if not earlier:
            return family
        names = (f"{family}{VERSION_MARK}{number}" for number in count(earlier + 1))
        return next(name for name in names if name_key(name) not in self._listed)

    def entrant_behind(self, name: str) -> str | None:
        """Returns the entrant that a reader would take a new house bot or person of this name for, if any."""
        family = name_key(name).partition(VERSION_MARK)[0]
        entrant = self.entrant(family)
        if entrant:
            return entrant
        for version in self.versions_of(family):
            owner = self.listings[version].owner
            if owner:
                return owner
        return None
