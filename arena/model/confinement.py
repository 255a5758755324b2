"""The bounds that a bot runs within, as a plain value."""

from dataclasses import dataclass

USUAL_MEMORY = 512
MOST_MEMORY = 1_000_000


@dataclass(frozen=True)
class Confinement:
    """What a bot may use and see. Sizes are in MB of 2^20 bytes."""

    sandbox: bool = False
    # 0 is no limit. It holds with or without the sandbox; the rest hold only within it.
    memory: int = 0
    # Threads count, as they do for the kernel. A JVM alone has some dozens.
    processes: int = 128
    # The size of its /tmp.
    scratch: int = 64
    build_time: float = 600.0
    # Further folders that bots may read, and folders to hide should they lie within any that is readable.
    readable: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()


# No sandbox, and no limit.
FREE = Confinement()
