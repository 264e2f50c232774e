//! A column of texts in, and a table with a row for each out.

use arrow_array::{RecordBatch, RecordBatchIterator};
use arrow_schema::SchemaRef;
use pyo3::{prelude::*, types::PyCapsule};

use crate::{
    arguments,
    batch::Batch,
    capsules,
    cells::{self, Cell},
    columns::{Row, record_batch},
};

/// Results as Arrow columns, for `pyarrow.table`, `polars.DataFrame` or `pandas.DataFrame.from_arrow`.
#[pyclass(frozen, module = "alamat")]
pub struct Table {
    schema: SchemaRef,
    rounds: Vec<RecordBatch>,
}

impl Table {
    pub fn parse(batch: &Batch, column: &Bound<PyAny>) -> PyResult<Self> {
        let py = column.py();
        let mut rounds = Vec::new();
        if let Some(chunks) = capsules::import(column)? {
            let mut rows = Vec::new();
            for chunk in &chunks {
                rows.extend(cells::rows(chunk)?);
            }
            for round in rows.chunks(batch.round_size()) {
                py.check_signals()?;
                rounds.push(
                    py.detach(|| parse_round(batch, round.iter().copied().map(cells::from_bytes).collect())),
                );
            }
        } else {
            let mut items = arguments::iterable("the column", column)?;
            while let Some(round) = batch.next_round(&mut items)? {
                let cells = round.iter().map(cells::from_object).collect();
                rounds.push(py.detach(|| parse_round(batch, cells)));
            }
        }
        Ok(Self { schema: parse_round(batch, Vec::new()).schema(), rounds })
    }
}

fn parse_round(batch: &Batch, cells: Vec<Cell>) -> RecordBatch {
    let texts: Vec<_> = cells.iter().flatten().cloned().collect();
    let outcomes: Vec<_> = batch.parse(&texts).collect();
    let mut parsed = texts.iter().zip(&outcomes).map(|(text, outcome)| Row {
        text: text.as_ref().ok().copied(),
        address: outcome.as_ref().ok(),
        error: outcome.as_ref().err().map(|failure| failure.message.as_str()),
    });
    let rows: Vec<Row> =
        cells.iter().map(|cell| cell.as_ref().and_then(|_| parsed.next()).unwrap_or_default()).collect();
    record_batch(&batch.parser.info().labels, &rows)
}

#[pymethods]
impl Table {
    /// The columns' names, in order.
    #[getter]
    fn column_names(&self) -> Vec<&String> {
        self.schema.fields().iter().map(|field| field.name()).collect()
    }

    fn __len__(&self) -> usize {
        self.rounds.iter().map(RecordBatch::num_rows).sum()
    }

    fn __repr__(&self) -> String {
        format!("<Table of {} rows and {} columns>", self.__len__(), self.schema.fields().len())
    }

    /// Lends the columns, without a copy.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        // The interface lets a producer keep its own schema, and the consumer then casts.
        let _ = requested_schema;
        capsules::export(
            py,
            RecordBatchIterator::new(self.rounds.clone().into_iter().map(Ok), self.schema.clone()),
        )
    }
}
