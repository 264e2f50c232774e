import copy
import json
import pickle

import alamat
import pytest
from alamat import errors
from samples import COBLONG, ORDER, TEBET, command

ADDRESS = alamat.parse(ORDER)
RESULTS = [
    ADDRESS,
    ADDRESS.elements[0],
    ADDRESS.unparsed[0],
    ADDRESS.problems[0],
    ADDRESS.position,
    ADDRESS.region,
    alamat.CourierArea.from_dict({"courier": "kilat", "id": "7"}),
    alamat.Parser().info,
]
every_result = pytest.mark.parametrize("result", RESULTS, ids=lambda result: type(result).__name__)


@pytest.mark.parametrize(
    "call",
    [
        lambda: [ADDRESS],
        lambda: alamat.parse_batch([ORDER]),
        lambda: alamat.parse_all(f"1. 👩‍👩‍👧 Ratna, {COBLONG}\n\n2. 🏠 Budi, {TEBET}"),
        lambda: [alamat.parse_fields({"recipient": "Dewi 🌸", "address": TEBET})],
        lambda: [alamat.Parser("world").parse("🏢 東京都新宿区西新宿2丁目8-1")],
    ],
)
def test_offsets_count_code_points(call):
    spans = [(address.text, span) for address in call() for span in address.elements + address.unparsed]
    assert spans
    for text, span in spans:
        assert text[span.start : span.end] == span.text


def test_a_dict_is_the_commands_json():
    text = ORDER.encode("ascii", "ignore").decode()
    ours, theirs = alamat.parse(text).to_dict(), json.loads(command("parse", "--format=json", text))
    assert ours == theirs
    assert list(ours) == list(theirs)


def assert_same(value, plain):
    if isinstance(plain, dict):
        for name in plain:
            assert_same(getattr(value, name), plain[name])
    elif isinstance(plain, list):
        assert isinstance(value, tuple)
        for item, plain_item in zip(value, plain, strict=True):
            assert_same(item, plain_item)
    else:
        assert value == plain


@every_result
def test_the_attributes_have_the_dicts_values(result):
    assert_same(result, json.loads(json.dumps(result.to_dict())))


@every_result
def test_a_copy_is_equal(result):
    for twin in (pickle.loads(pickle.dumps(result)), copy.deepcopy(result)):
        assert twin == result and hash(twin) == hash(result)
    assert result != result.to_dict()


@every_result
def test_results_are_immutable(result):
    with pytest.raises(AttributeError):
        setattr(result, next(iter(result.to_dict())), "changed")


def test_other_texts_give_other_results():
    assert alamat.parse(TEBET) != alamat.parse(COBLONG)
    assert len({alamat.parse(text).region for text in (TEBET, TEBET, COBLONG)}) == 2


def test_enums_are_members_and_strings():
    assert ADDRESS.verdict is alamat.Verdict.ASK
    assert ADDRESS.position.source is alamat.PositionSource.COORDINATES
    assert (f"{ADDRESS.verdict}", repr(ADDRESS.verdict)) == ("ask", "Verdict.ASK")


def test_results_print_their_content():
    address = alamat.parse("Jl. Melati, Kec. Coblong")
    assert (
        repr(address)
        == "<Address ask street='Jl. Melati' district='Coblong' region=32.73.02 [no_house_number]>"
    )
    district = address.get("district")
    assert repr(district) == (
        f"Element(label='district', text='Coblong', value='Coblong', start=17, end=24, confidence={district.confidence})"
    )


def test_a_label_takes_an_unpickled_result():
    assert alamat.label(pickle.loads(pickle.dumps(ADDRESS))) == alamat.label(ADDRESS)


def test_a_label_prints_a_value_that_was_changed_in_the_dict():
    fields = ADDRESS.to_dict()
    assert alamat.Address.from_dict(fields) == ADDRESS
    next(element for element in fields["elements"] if element["label"] == "house_number")["value"] = "80"
    assert "Jl. Tebet Raya No. 80" in alamat.label(alamat.Address.from_dict(fields))


@pytest.mark.parametrize(("start", "end"), [(5, 2), (0, len(ORDER) + 1)])
def test_a_label_refuses_offsets_outside_the_text(start, end):
    fields = ADDRESS.to_dict()
    fields["elements"][0].update(start=start, end=end)
    with pytest.raises(errors.InvalidArgumentError, match=f"offsets {start} to {end}"):
        alamat.label(alamat.Address.from_dict(fields))


def test_a_dict_that_is_no_result_is_refused():
    with pytest.raises(errors.InvalidArgumentError, match="no Address: missing field `text`$"):
        alamat.Address.from_dict({})
