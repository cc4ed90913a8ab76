import csv
import io

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from breathzone.custody.exports.formats import CsvWriter, ParquetWriter


def written(writer_type, batch):
    writer = writer_type(batch.schema)
    return writer.write(batch) + writer.write(batch) + writer.finish()


@given(st.text("=+-@\uff1d ;,\"'aé1", min_size=1), st.sampled_from(",;"))
def test_no_cell_of_a_name_starts_a_formula_whatever_the_separator(name, separator):
    text = written(CsvWriter, pa.record_batch({"id": ["a"], "name": [name]})).decode()
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@\uff1d"))]
    assert next(csv.DictReader(io.StringIO(text)))["name"].replace("'", "") == name.replace("'", "")


@given(st.lists(st.builds(lambda digits, places: digits / 10**places, st.integers(-9999, 999_999), st.integers(0, 6))))
def test_a_value_of_six_digits_comes_back_exactly(values):
    batch = pa.record_batch({"pm25": np.array(values, np.float32)})
    assert list(map(float, written(CsvWriter, batch).split()[1:])) == values * 2
    assert parquet.read_table(io.BytesIO(written(ParquetWriter, batch)))["pm25"].to_pylist() == values * 2


@pytest.mark.parametrize(
    ("writer_type", "read"),
    [
        (CsvWriter, lambda file: list(csv.reader(io.TextIOWrapper(file), strict=True))),
        (ParquetWriter, parquet.read_table),
    ],
)
def test_a_failed_file_cannot_be_read_as_a_whole_one(writer_type, read):
    batch = pa.record_batch({"pm25": [1.0]})
    writer = writer_type(batch.schema)
    with pytest.raises((csv.Error, pa.ArrowInvalid)):
        read(io.BytesIO(writer.write(batch) + writer.failure))
