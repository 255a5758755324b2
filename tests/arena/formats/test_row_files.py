"""A table keeps its types, and a bot's text stays text."""

import csv

import pytest

from arena.base.errors import ArenaError, WrongCall
from arena.formats.row_files import RowFile

COLUMNS = {"bot": str, "rank": int, "ms": float}
TEXTS = ["007", "=1+1", " @cmd", "-2", 'a,"b"\r\nc', "ё\ud800"]
ROWS = [{"bot": text, "rank": -1} for text in TEXTS]


def write(path, rows=ROWS):
    with RowFile(path) as file:
        file.write(COLUMNS, rows)
    return path


def test_parquet_keeps_types_and_text(tmp_path):
    import pyarrow.parquet

    table = pyarrow.parquet.ParquetFile(write(tmp_path / "rows.PARQUET")).read()
    assert [str(kind) for kind in table.schema.types] == ["string", "int64", "double"]
    assert table.to_pydict() == {"bot": [*TEXTS[:-1], r"ё\ud800"], "rank": [-1] * 6, "ms": [None] * 6}


def test_no_cell_of_a_csv_file_is_a_formula(tmp_path):
    with write(tmp_path / "rows.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))
    assert [row[0] for row in rows] == ["bot", "007", "'=1+1", "' @cmd", "'-2", r'a,"b"\r\nc', r"ё\ud800"]
    assert rows[1] == ["007", "-1", ""]


def test_a_failure_leaves_the_older_file_as_it_was(tmp_path):
    def failing_rows():
        yield ROWS[0]
        raise ArenaError("damaged")

    (tmp_path / "rows.csv").write_text("older")
    with pytest.raises(ArenaError):
        write(tmp_path / "rows.csv", failing_rows())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]


def test_a_wrong_name_or_a_missing_library_is_refused_before_any_work(tmp_path, monkeypatch):
    with pytest.raises(WrongCall, match=r"ends in \.csv or \.parquet"):
        RowFile(tmp_path / "rows.xlsx")
    with pytest.raises(WrongCall, match="Cannot write"):
        RowFile(tmp_path / "missing" / "rows.csv")
    monkeypatch.setattr("arena.base.extras.find_spec", lambda _: None)
    with pytest.raises(ArenaError, match=r"pip install '\.\[parquet\]'"):
        RowFile(tmp_path / "rows.parquet")
