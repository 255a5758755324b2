"""Writes the references for the commands and for `ladder.toml` from the code, so that they cannot disagree with it.

`make references` runs this module. Each page begins with an introduction that a person writes. Only the part after
`MARKER` is replaced.
"""

import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click

from arena.cli.main import arena
from arena.competition.ladders.settings import Effect, Settings, keys, keys_with, new_settings, settings_from
from arena.model.confinement import USUAL_MEMORY, Confinement

DOCS = Path(__file__).parent
MARKER = "<!-- `make references` writes the rest of this page from the code. Do not edit it here. -->\n"


def escaped(text: str) -> str:
    """Keeps Markdown from taking plain text for HTML or for emphasis. Text in backticks stays code."""
    parts = []
    for part in re.split(r"(`[^`]*`)", text):
        is_code = part.startswith("`")
        parts.append(part if is_code else re.sub(r"([<*])", r"\\\1", part))
    return "".join(parts)


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [table_row(headings), "|---" * len(headings) + "|"]
    lines += [table_row(row) for row in rows]
    return "\n".join(lines)


def table_row(cells: Sequence[str]) -> str:
    # A bar would end the cell, even inside backticks.
    safe_cells = [cell.replace("|", r"\|") for cell in cells]
    return f"| {' | '.join(safe_cells)} |"


def commands_under(parent: click.Context) -> Iterator[click.Context]:
    """Yields a context for each command below this one, at any depth, in the order that --help lists them."""
    group = parent.command
    if not isinstance(group, click.Group):
        return
    for name in group.list_commands(parent):
        command = group.get_command(parent, name)
        if command is None or command.hidden:
            continue
        context = click.Context(command, info_name=name, parent=parent)
        yield context
        yield from commands_under(context)


def commands_reference() -> str:
    root = click.Context(arena, info_name="arena")
    contexts = list(commands_under(root))
    overview = [overview_row(context) for context in contexts if context.parent is root]
    blocks = ["## All commands", table(["Command", "What it is for"], overview)]
    for context in contexts:
        heading_mark = "##" if context.parent is root else "###"
        blocks.append(f"{heading_mark} `{context.command_path}`")
        blocks += command_blocks(context)
    return "\n\n".join(blocks)


def overview_row(context: click.Context) -> list[str]:
    anchor = context.command_path.replace(" ", "-")
    summary = context.command.get_short_help_str(limit=200)
    return [f"[`{context.command_path}`](#{anchor})", escaped(summary)]


def command_blocks(context: click.Context) -> list[str]:
    """Returns the paragraphs on one command: how it is called, what it does, and its options."""
    command = context.command
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    blocks = [f"```text\n{usage}\n```", escaped(inspect.cleandoc(command.help or ""))]
    options = [param for param in command.params if isinstance(param, click.Option) and not param.hidden]
    if options:
        rows = [option_row(option, context) for option in options]
        blocks.append(table(["Option", "Meaning"], rows))
    return blocks


def option_row(option: click.Option, context: click.Context) -> list[str]:
    spelling = ", ".join(sorted(option.opts, key=len))
    if not option.is_flag:
        spelling += " " + option.make_metavar(context)

    sentences = []
    if option.help:
        sentences.append(escaped(option.help))
    if option.required:
        sentences.append("It is required.")
    if isinstance(option.type, click.IntRange | click.FloatRange):
        sentences.append(range_in_words(option.type))
    default = option.get_help_extra(context).get("default")
    if default:
        sentences.append(f"The default is `{default}`.")
    if option.envvar:
        sentences.append(f"The variable `{option.envvar}` also sets it.")
    return [f"`{spelling}`", " ".join(sentences)]


def range_in_words(allowed: click.IntRange | click.FloatRange) -> str:
    bounds = []
    if allowed.min is not None:
        relation = "above" if allowed.min_open else "at least"
        bounds.append(f"{relation} {allowed.min:,}")
    if allowed.max is not None:
        relation = "below" if allowed.max_open else "at most"
        bounds.append(f"{relation} {allowed.max:,}")
    return f"It must be {' and '.join(bounds)}."


def settings_reference() -> str:
    blocks = []
    for effect in Effect:
        rows = [setting_row(name) for name in keys_with(effect)]
        blocks.append(f"## Keys that take effect {effect.value}")
        blocks.append(table(["Key", "Meaning", "Allowed values", "Default"], rows))
    return "\n\n".join(blocks)


def setting_row(name: str) -> list[str]:
    key = keys()[name]
    return [f"`{name}`", escaped(key.meaning), escaped(key.kind.describe()), default_in_words(name)]


def default_in_words(name: str) -> str:
    """Says what holds if the file lacks the key, and what a new ladder is given if that is something else."""
    kind = keys()[name].kind
    defaults = settings_from({}, DOCS)
    default = getattr(defaults, name)
    if default is None:
        return "none"
    if Settings.model_fields[name].default is None:
        return "depends on the game"

    usual_confinement = Confinement(sandbox=True, memory=USUAL_MEMORY)
    new_ladder = new_settings(defaults.game, defaults.mode, defaults.players, defaults.limits, usual_confinement)
    initial = getattr(new_ladder, name)
    if initial == default:
        return f"`{kind.toml(default)}`"
    return f"`{kind.toml(default)}`, but `init` writes `{kind.toml(initial)}`"


REFERENCES: dict[str, Callable[[], str]] = {"commands.md": commands_reference, "settings.md": settings_reference}


def fresh_page(name: str) -> str:
    """Returns the page as it should be: its present introduction, and then the reference."""
    introduction, marker, _ = (DOCS / name).read_text(encoding="utf-8").partition(MARKER)
    if not marker:
        raise SystemExit(f"{DOCS / name} lacks its marker. Put this line after the introduction:\n{MARKER}")
    return f"{introduction}{MARKER}\n{REFERENCES[name]()}\n"


def main() -> None:
    for name in REFERENCES:
        (DOCS / name).write_text(fresh_page(name), encoding="utf-8")


if __name__ == "__main__":
    main()
