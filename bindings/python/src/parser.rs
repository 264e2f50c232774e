//! The calls behind `alamat.Parser`, which has their documentation.

use std::path::PathBuf;

use alamat::{Fields, Hints, Options, Pack, Parser};
use pyo3::{
    buffer::PyBuffer,
    prelude::*,
    types::{PyList, PyString},
};

use crate::{
    arguments::{self, Argument},
    batch::Batch,
    failure::{Failure, Outcome, catch},
    offsets::{to_bytes, to_code_points},
    table::Table,
    types::{Address, Region},
    values::Value,
};

#[pyclass(frozen, module = "alamat._native")]
pub struct Core(Parser);

#[pymethods]
impl Core {
    #[new]
    fn new(py: Python, pack: &Bound<PyAny>, options: &Bound<PyAny>) -> PyResult<Self> {
        let options = Options::read("options", options)?;
        let pack = open(pack)?;
        Ok(Self(py.detach(|| catch(|| Parser::new(&pack, &options)))?))
    }

    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.0.info().to_python(py)
    }

    // Single calls keep the GIL: winning it back from a busy thread takes far longer than they do.
    fn parse(&self, text: &Bound<PyAny>, hints: &Bound<PyAny>) -> Outcome<Address> {
        let (text, hints) = (arguments::text("the text", text)?, Hints::read("hints", hints)?);
        catch(|| self.0.parse_with(text, &hints)).map(to_code_points)
    }

    fn parse_all(&self, text: &Bound<PyAny>, hints: &Bound<PyAny>) -> Outcome<Vec<Address>> {
        let (text, hints) = (arguments::text("the text", text)?, Hints::read("hints", hints)?);
        Ok(catch(|| self.0.parse_all_with(text, &hints))?.into_iter().map(to_code_points).collect())
    }

    fn parse_fields(&self, fields: &Bound<PyAny>, hints: &Bound<PyAny>) -> Outcome<Address> {
        let (fields, hints) = (Fields::read("fields", fields)?, Hints::read("hints", hints)?);
        catch(|| self.0.parse_fields_with(&fields, &hints)).map(to_code_points)
    }

    fn parse_batch<'py>(
        &self,
        texts: &Bound<'py, PyAny>,
        hints: &Bound<PyAny>,
    ) -> PyResult<Bound<'py, PyList>> {
        let py = texts.py();
        let batch = Batch::new(&self.0, Hints::read("hints", hints)?)?;
        let mut items = arguments::iterable("the texts", texts)?;
        let results = PyList::empty(py);
        while let Some(round) = batch.next_round(&mut items)? {
            let texts: Vec<_> = round.iter().map(|item| arguments::text("the text", item)).collect();
            for outcome in py.detach(|| batch.parse(&texts)) {
                match outcome {
                    Ok(address) => results.append(to_code_points(address))?,
                    Err(failure) => results.append(failure.exception(py)?)?,
                }
            }
        }
        Ok(results)
    }

    fn parse_column(&self, column: &Bound<PyAny>, hints: &Bound<PyAny>) -> PyResult<Table> {
        Table::parse(&Batch::new(&self.0, Hints::read("hints", hints)?)?, column)
    }

    fn label(&self, address: &Bound<PyAny>, width: &Bound<PyAny>) -> Outcome<Vec<String>> {
        let address =
            address.cast::<Address>().map_err(|_| Failure::wrong_type("address", "an Address", address))?;
        let (address, width) = (to_bytes(address.get())?, usize::read("width", width)?);
        catch(|| self.0.label(&address, width))
    }

    fn local_phone(&self, value: &Bound<PyAny>) -> Outcome<String> {
        let value = arguments::text("the phone number", value)?;
        catch(|| Ok(self.0.local_phone(value)))
    }

    fn search_regions(
        &self,
        query: &Bound<PyAny>,
        parent: &Bound<PyAny>,
        limit: &Bound<PyAny>,
    ) -> Outcome<Vec<Region>> {
        let query = arguments::text("the query", query)?;
        let (parent, limit) = (Option::<String>::read("parent", parent)?, usize::read("limit", limit)?);
        Ok(catch(|| self.0.search_regions(query, parent.as_deref(), limit))?
            .into_iter()
            .map(Region)
            .collect())
    }

    fn region_children(&self, parent: &Bound<PyAny>) -> Outcome<Vec<Region>> {
        let parent = Option::<String>::read("parent", parent)?;
        Ok(catch(|| self.0.region_children(parent.as_deref()))?.into_iter().map(Region).collect())
    }

    fn region(&self, code: &Bound<PyAny>, system: &Bound<PyAny>) -> Outcome<Option<Region>> {
        let (code, system) = (arguments::text("the code", code)?, Argument::read("system", system)?);
        Ok(catch(|| self.0.region_by_code(system, code))?.map(Region))
    }
}

fn open(pack: &Bound<PyAny>) -> PyResult<Pack> {
    if let Ok(buffer) = PyBuffer::<u8>::get(pack) {
        let bytes = buffer.to_vec(pack.py())?;
        return Ok(catch(|| Pack::from_bytes(bytes))?);
    }
    let path: PathBuf =
        pack.extract().map_err(|_| Failure::wrong_type("the pack", "a name, a path or bytes", pack))?;
    // A `Path` is never the name of a shipped pack.
    Ok(catch(|| if pack.is_instance_of::<PyString>() { Pack::named(path) } else { Pack::open(path) })?)
}
