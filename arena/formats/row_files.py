"""Writes a table of any length as CSV or Parquet, for a data frame or a spreadsheet to read."""

import csv
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Self

from arena.base.errors import WrongCall
from arena.base.extras import require_extra
from arena.base.plain_text import spreadsheet_cell
from arena.system.files import rename

# Each column's name and its type, which is int, float or str.
Columns = Mapping[str, type]
Cell = int | float | str | None
# A column that a row lacks is empty there.
Row = dict[str, Cell]

VERSION = 1
_ROWS_A_GROUP = 20_000


class RowFile:
    """A file that the user named. Open it before the work, so that a wrong path costs no time.

    It is written under another name and renamed at the end, so a failure leaves an older file as it was.
    """

    def __init__(self, path: Path) -> None:
        self.rows_written = 0
        self._path = path
        self._is_parquet = path.suffix.lower() == ".parquet"
        if self._is_parquet:
            require_extra("parquet")
        elif path.suffix.lower() != ".csv":
            raise WrongCall(f"{path} says nothing of its format. Give a name that ends in .csv or .parquet.")
        self._draft = path.with_name(f".rows-{os.getpid()}")
        try:
            self._draft.touch()
        except OSError as error:
            raise WrongCall(f"Cannot write {path}: {error.strerror}. Name another path for the rows.") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._draft.unlink(missing_ok=True)

    def write(self, columns: Columns, rows: Iterable[Row]) -> None:
        write_rows = _write_parquet if self._is_parquet else _write_csv
        write_rows(self._draft, columns, self._counted(rows))
        rename(self._draft, self._path)

    def _counted(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            self.rows_written += 1
            yield row


def _write_csv(path: Path, columns: Columns, rows: Iterator[Row]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(map(spreadsheet_cell, columns))
        for row in rows:
            cells = map(row.get, columns)
            writer.writerow([spreadsheet_cell(cell) if isinstance(cell, str) else cell for cell in cells])


def _write_parquet(path: Path, columns: Columns, rows: Iterator[Row]) -> None:
    import pyarrow
    import pyarrow.parquet

    types = {int: pyarrow.int64(), float: pyarrow.float64(), str: pyarrow.string()}
    metadata = {"format": "honey-arena-rows", "version": str(VERSION)}
    schema = pyarrow.schema([(name, types[kind]) for name, kind in columns.items()], metadata)
    # Given a path, pyarrow would take one such as `s3:x` for the address of a server.
    with path.open("wb") as file, pyarrow.parquet.ParquetWriter(file, schema) as writer:
        while group := list(islice(rows, _ROWS_A_GROUP)):
            by_column = {name: [_encodable(row.get(name)) for row in group] for name in columns}
            writer.write_table(pyarrow.table(by_column, schema))


def _encodable(cell: Cell) -> Cell:
    """A bot's text may hold half of a surrogate pair, which UTF-8 cannot. That is spelt out."""
    if isinstance(cell, str) and not cell.isascii():
        return cell.encode("utf-8", "backslashreplace").decode()
    return cell
