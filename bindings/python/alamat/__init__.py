"""An on-device address parser: a messy Indonesian address in, a shipping label out.

>>> import alamat
>>> alamat.parse("Jl. Mawar No. 5, Tebet, Jaksel").region.code
'31.74.01'

The functions use the `id` pack. Open a `Parser` for another pack, or for more threads.
"""

from . import errors, labels
from ._default import (
    label,
    local_phone,
    parse,
    parse_all,
    parse_batch,
    parse_column,
    parse_fields,
    region,
    region_children,
    search_regions,
)
from ._native import (
    MAX_TEXT_BYTES,
    Address,
    CourierArea,
    Element,
    Position,
    Problem,
    Region,
    Table,
    Unparsed,
    __version__,
)
from ._parser import Parser
from ._types import (
    CodeSystem,
    Engine,
    Fields,
    Hints,
    Info,
    Options,
    PositionSource,
    ProblemKind,
    Provider,
    Severity,
    Verdict,
)
from .errors import AlamatError

__all__ = [
    "MAX_TEXT_BYTES",
    "Address",
    "AlamatError",
    "CodeSystem",
    "CourierArea",
    "Element",
    "Engine",
    "Fields",
    "Hints",
    "Info",
    "Options",
    "Parser",
    "Position",
    "PositionSource",
    "Problem",
    "ProblemKind",
    "Provider",
    "Region",
    "Severity",
    "Table",
    "Unparsed",
    "Verdict",
    "__version__",
    "errors",
    "label",
    "labels",
    "local_phone",
    "parse",
    "parse_all",
    "parse_batch",
    "parse_column",
    "parse_fields",
    "region",
    "region_children",
    "search_regions",
]
