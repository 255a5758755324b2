import re

import pytest

from arena.base.errors import WrongCall
from arena.model.ruleset import choose_ruleset
from engine.honey.game import Honey
from tests.support import HONEY

SHIPPED = Honey.shipped_cards.read_text()
H01 = "{ number = 1, base = 1, left = { swarm = 3 }, right = { research = 3 }, rulebook = true },"


def load(tmp_path, content):
    path = tmp_path / "my [cards] мёд.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return choose_ruleset("honey", cards=path)


@pytest.mark.parametrize(
    "content",
    [
        SHIPPED.encode("utf-8-sig"),
        SHIPPED.encode("utf-16"),
        SHIPPED.replace("\n", "\r\n"),
        SHIPPED.replace("\n", "\r"),
        "\n\n" + SHIPPED.replace("\n", " \n\n").rstrip(),
        SHIPPED.replace(" = ", "\xa0= "),
        SHIPPED.replace("version = 1", ""),
        re.sub(r"(\w+) =", lambda key: key[0].upper(), SHIPPED),
        "# мёд\n".encode("cp1251") + SHIPPED.encode(),
        SHIPPED.replace(H01, "").replace("\n]", H01 + "\n]", 1),
    ],
    ids=["bom", "utf16", "crlf", "cr", "blanks", "nbsp", "no version", "capitals", "comment in cp1251", "reordered"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    assert load(tmp_path, content) == HONEY


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ("{ number = 1, bsae = 1 },", r"honey card 1 \(H01\): unknown key 'bsae'. Did you mean 'base'"),
        ("{ number = 1 },", r"\(H01\), field base: missing"),
        ("{ number = 1, base = -1 },", r"\(H01\), field base: must be a whole number from 0 to 9, not -1"),
        ('{ number = 1, base = "2" },', r"\(H01\), field base: .* not '2'"),
        ("{ number = 1, base = true },", r"\(H01\), field base: .* not true"),
        ("{ number = 1, base = 1, Base = 2 },", r"\(H01\): 'base' is given twice"),
        ("{ number = 1, base = 1, left = 2 },", r"\(H01\), field left: expected a table"),
        ("{ number = 1, base = 1, left = { swarn = 2 } },", r"field left: unknown key 'swarn'. Did you mean 'swarm'"),
        ("{ number = 1, base = 1, left = { swarm = 1.5 } },", r"\(H01\), field left.swarm: must be"),
        ('{ number = 1, base = 1, gift = "yes" },', r"\(H01\), field gift: must be true or false"),
        ("{ number = 2, base = 1 },", r"\(H02\), field number: two cards have this number"),
        ("{ number = 50, base = 1 },", r"position 1, field number: must be a whole number from 1 to 49"),
        ("7,", r"position 1: expected a table"),
        ("", r"needs 49 honey cards, not 48. Add H01"),
        ("{ number = 1 base = 1 },", r"not valid TOML: .*line \d+"),
    ],
)
def test_a_mistake_is_named_with_its_card_and_field(tmp_path, card, message):
    with pytest.raises(WrongCall, match=rf"my \[cards\] мёд.toml.*{message}"):
        load(tmp_path, SHIPPED.replace(H01, card))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (SHIPPED.replace("start_honey = 5", "start_honey = 8"), r"\(S1\), field start_honey"),
        (SHIPPED.replace("version = 1", "version = 2\nnew = 1"), "Upgrade Honey Arena"),
        ("", "needs 49 honey cards"),
        ("honey = 3", "expected a list of cards"),
        (b"\xff\xd8\xff\xe0", "line 1: this is not UTF-8"),
        ("#" * 300_000, "limit of 256 KiB"),
        ("honey = " + "[" * 100_000, "nested too deeply"),
        ("a." * 100_000 + "a = 1", "nested too deeply"),
        ("version = " + "9" * 5000, "not valid TOML"),
    ],
    ids=range(9),
)
def test_a_wrong_file_is_refused(tmp_path, content, message):
    with pytest.raises(WrongCall, match=message):
        load(tmp_path, content)
