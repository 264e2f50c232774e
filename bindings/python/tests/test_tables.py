import csv
import io

import alamat
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from alamat import errors
from samples import COBLONG, ORDER, SPRINGFIELD, SURROGATE, TEBET, TOO_LONG, command

TEXTS = [TEBET, None, COBLONG, "", None, TEBET]
STREETS = ["Jl. Mawar", None, "Jl. Cempaka", None, None, "Jl. Mawar"]

COLUMNS = {
    "list": TEXTS,
    "list with NaN": [float("nan") if text is None else text for text in TEXTS],
    "string": pa.array(TEXTS),
    "large_string": pa.array(TEXTS, pa.large_string()),
    "string_view": pa.array(TEXTS, pa.string_view()),
    "dictionary": pa.array(TEXTS).dictionary_encode(),
    "dictionary with a null value": pa.array(TEXTS).dictionary_encode(null_encoding="encode"),
    "slice": pa.array([None, ORDER, ORDER, *TEXTS, ORDER])[3:-1],
    "chunks": pa.chunked_array([TEXTS[:1], [], TEXTS[1:2], TEXTS[2:]], pa.string()),
    "polars": pl.Series(TEXTS),
    "polars categorical": pl.Series(TEXTS, dtype=pl.Categorical),
    "polars enum": pl.Series(TEXTS, dtype=pl.Enum([TEBET, COBLONG, ""])),
    "pandas": pd.Series(TEXTS),
    "pandas objects": pd.Series([TEBET, float("nan"), COBLONG, "", pd.NA, TEBET], dtype=object),
    "pandas objects with None": pd.Series(TEXTS, dtype=object),
    "pandas Python strings": pd.Series(TEXTS, dtype="string[python]"),
    "pandas Arrow strings": pd.Series(TEXTS, dtype=pd.ArrowDtype(pa.string())),
    "pandas categories": pd.Series(TEXTS, dtype="category"),
}
NULLS = {
    "null": pa.nulls(3),
    "string": pa.nulls(3, pa.string()),
    "dictionary": pa.nulls(3, pa.string()).dictionary_encode(),
    "polars": pl.Series([None] * 3),
    "pandas floats": pd.Series([float("nan")] * 3),
    "pandas objects": pd.Series([None] * 3),
}


def parse(column, parser=alamat, **hints):
    table = pa.table(parser.parse_column(column, **hints))
    table.validate(full=True)
    return table


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
def test_each_row_stays_in_its_place(column):
    table = parse(column)
    assert table["text"].to_pylist() == TEXTS
    assert table["street"].to_pylist() == STREETS
    assert set(table.to_pylist()[1].values()) == {None}
    assert table["verdict"][3].as_py() == "check"


@pytest.mark.parametrize("column", NULLS.values(), ids=NULLS)
def test_a_column_of_nulls_gives_rows_of_nulls(column):
    assert [set(row.values()) for row in parse(column).to_pylist()] == [{None}] * 3


@pytest.mark.parametrize("column", [[], pa.chunked_array([], pa.string()), pl.Series([]), pd.Series([])])
def test_an_empty_column_gives_the_usual_columns(column):
    table = parse(column)
    assert (table.num_rows, table.schema.types) == (0, parse(TEXTS).schema.types)


def test_each_library_takes_the_same_table():
    table = alamat.parse_column(TEXTS)
    assert (len(table), repr(table)) == (6, f"<Table of 6 rows and {len(table.column_names)} columns>")
    assert pa.table(table).column_names == table.column_names
    assert pl.DataFrame(table)["street"].to_list() == STREETS
    assert pd.DataFrame.from_arrow(table)["street"].dropna().to_dict() == {
        0: "Jl. Mawar",
        2: "Jl. Cempaka",
        5: "Jl. Mawar",
    }


@pytest.mark.parametrize(
    "index", [[2, 0, 1], ["a", "b", "a"], pd.MultiIndex.from_tuples([(1, 2), (1, 1), (0, 1)])]
)
def test_a_pandas_series_keeps_its_index(index):
    orders = pd.DataFrame({"address": [TEBET, None, COBLONG]}, index=index)
    parsed = alamat.parse_column(orders["address"])
    assert parsed.index.equals(orders.index)
    orders["text"] = parsed["text"]
    assert orders["text"].equals(orders["address"])


@pytest.mark.parametrize("dtype", [object, "category"])
def test_a_row_that_fails_has_an_error_and_its_text(dtype):
    table = parse(pd.Series([TEBET, TOO_LONG, 40132, SURROGATE, None, COBLONG], dtype=object).astype(dtype))
    assert table["street"].to_pylist() == ["Jl. Mawar", None, None, None, None, "Jl. Cempaka"]
    assert table["text"][1].as_py() == TOO_LONG
    for error, cause in zip(
        table["error"].to_pylist(), [None, "limit", "not int", "surrogate", None, None], strict=True
    ):
        assert error is None if cause is None else cause in error


def test_bytes_that_are_no_utf8_fail_only_their_row():
    table = parse(pa.array([b"Jl. Caf\xe9 1", TEBET.encode()]).view(pa.string()))
    assert "invalid utf-8" in table["error"][0].as_py()
    assert table["street"].to_pylist() == [None, "Jl. Mawar"]


@pytest.mark.parametrize("make", [list, pa.array])
def test_rows_keep_their_order_over_several_rounds(make):
    texts = [None if number % 3 else str(number) for number in range(4500)]
    assert parse(make(texts), alamat.Parser("world", threads=2))["text"].to_pylist() == texts


def test_hints_reach_every_row():
    table = parse(pd.Series([SPRINGFIELD] * 2), alamat.Parser("world"), country="ca")
    assert table["country_code"].to_pylist() == ["ca", "ca"]


@pytest.mark.parametrize(
    ("column", "message"),
    [
        (pa.array([1, 2]), "not Int64"),
        (pd.Series([1.5]), "not Float64"),
        (pl.DataFrame({"address": TEXTS}), "a whole table"),
        (pd.DataFrame({"address": TEXTS}), "a whole table"),
        (TEBET, "not str"),
    ],
)
def test_a_column_of_another_type_is_refused(column, message):
    with pytest.raises(errors.WrongTypeError, match=message):
        alamat.parse_column(column)


def test_a_batch_refuses_a_whole_table():
    with pytest.raises(errors.WrongTypeError, match="not DataFrame"):
        alamat.parse_batch(pd.DataFrame({"address": TEXTS}))


@pytest.mark.parametrize(
    ("pack", "text"),
    [("id", ORDER), ("id", "Dewi 0812-0000-1111, Jl. Melati, Jawa Barat"), ("world", SPRINGFIELD)],
)
def test_a_row_has_the_cells_of_the_commands_csv(pack, text):
    parser = alamat.Parser(pack)
    [ours] = parse([text], parser).to_pylist()
    [theirs] = csv.DictReader(io.StringIO(command("parse", "--format=csv", "--pack", pack, text)))
    ours["phone"] = ours["phone"] and parser.local_phone(ours["phone"])
    for name, cell in theirs.items():
        assert ours[name] == (float(cell) if isinstance(ours[name], float) else cell or None), name
