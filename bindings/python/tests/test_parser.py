import _thread
import itertools
import re
import signal
import sys
import threading
from pathlib import Path

import alamat
import pytest
from alamat import errors, labels
from samples import COBLONG, ROOT, SPRINGFIELD, SURROGATE, TEBET, TOO_LONG, WORLD_PACK


def test_the_functions_use_the_id_pack():
    address = alamat.parse(f"Dewi 0812-0000-1111, {TEBET}")
    assert address.get(labels.STREET).value == "Jl. Mawar"
    assert address.get(labels.ALLEY) is None
    assert alamat.local_phone(address.get(labels.PHONE).value) == "0812-0000-1111"
    assert alamat.label(address)[0] == "Kepada: Dewi"
    assert max(map(len, alamat.label(address, width=16))) <= 16


def test_each_order_has_its_own_text():
    first, second = alamat.parse_all(f"Dewi 0812-0000-1111, {COBLONG}\n\nBudi 0813-0000-2222, {TEBET}")
    assert COBLONG in first.text and TEBET in second.text and COBLONG not in second.text


@pytest.mark.parametrize("text", ["", " \n", "\0", "🙂"])
def test_a_text_without_an_address_has_no_elements(text):
    address = alamat.parse(text)
    assert (address.text, address.elements, address.region) == (text, (), None)
    assert alamat.parse_all(text) == []


def test_a_forms_problem_names_its_field():
    address = alamat.parse_fields({"address": TEBET, "postcode": "60111", "phone": None})
    assert (alamat.ProblemKind.POSTCODE_MISMATCH, "postcode") in [
        (one.kind, one.field) for one in address.problems
    ]


def test_regions():
    assert [region.district for region in alamat.search_regions("teb", parent="31", limit=1)] == ["Tebet"]
    assert len(alamat.search_regions("su")) == 10
    assert alamat.region("31") in alamat.region_children()
    assert alamat.region("31.74.01") in alamat.region_children("31.74")
    assert alamat.region("3171", alamat.CodeSystem.BPS).code == "31.74"
    assert alamat.region("31.99") is None


def test_hints_reach_every_call():
    world = alamat.Parser("world")
    assert world.parse(SPRINGFIELD).country == "us"
    assert world.parse(SPRINGFIELD, country="CA").country == "ca"
    assert world.parse_all(SPRINGFIELD, country="ca")[0].country == "ca"
    assert world.parse_batch([SPRINGFIELD], country="ca")[0].country == "ca"
    assert world.parse_fields({"address": SPRINGFIELD}, country="ca").country == "ca"
    assert [alamat.parse(COBLONG, ship_threshold=least).verdict for least in (0, 1)] == ["ship", "check"]


@pytest.mark.parametrize("source", [str, Path, Path.read_bytes, lambda path: memoryview(path.read_bytes())])
def test_a_pack_opens_from_a_path_or_bytes(source):
    assert alamat.Parser(source(WORLD_PACK)).parse(SPRINGFIELD) == alamat.Parser("world").parse(SPRINGFIELD)


def test_info_says_what_runs():
    parser = alamat.Parser("world", engine="builtin", provider=alamat.Provider.CPU, threads=3)
    assert (parser.info.pack, parser.info.threads) == ("world", 3)
    assert parser.info.engine is alamat.Engine.BUILTIN
    assert parser.info.to_dict()["pack_bytes"] == WORLD_PACK.stat().st_size
    assert labels.CITY in parser.info.labels
    assert repr(parser) == "<Parser pack='world' engine=builtin threads=3>"


@pytest.mark.parametrize("threads", [1, 2])
def test_a_batch_keeps_its_order_over_several_rounds(threads):
    texts = [str(number) for number in range(4500)]
    results = alamat.Parser("world", threads=threads).parse_batch(iter(texts))
    assert [address.text for address in results] == texts


def test_a_bad_text_fails_only_its_own_result():
    first, *failed, last = alamat.parse_batch([TEBET, TOO_LONG, SURROGATE, None, b"Jl. Mawar", COBLONG])
    assert (first, last) == (alamat.parse(TEBET), alamat.parse(COBLONG))
    assert [type(error) for error in failed] == [
        errors.TextTooLongError,
        errors.InvalidUtf8Error,
        errors.WrongTypeError,
        errors.WrongTypeError,
    ]
    assert alamat.parse_batch([]) == []


@pytest.mark.parametrize("call", ["parse_batch", "parse_column"])
def test_other_threads_run_during_a_batch(call):
    parse = getattr(alamat.Parser("world"), call)
    parse([SPRINGFIELD])
    finished = []
    worker = threading.Thread(target=lambda: finished.append(parse([SPRINGFIELD] * 1000)))
    interval = sys.getswitchinterval()
    # The worker now keeps the GIL until it lets go itself, and `start` cannot return before that.
    sys.setswitchinterval(1000)
    try:
        worker.start()
        assert not finished
    finally:
        sys.setswitchinterval(interval)
        worker.join()
    assert len(finished[0]) == 1000


@pytest.mark.parametrize("call", [alamat.parse_batch, alamat.parse_column])
def test_ctrl_c_stops_a_batch_between_rounds(call):
    # No Python code runs in this iterator, so only the batch itself can see the signal.
    texts = itertools.chain(map(_thread.interrupt_main, [signal.SIGINT]), itertools.repeat("", 10_000))
    with pytest.raises(KeyboardInterrupt):
        call(texts)
    assert next(texts) == ""


def damaged():
    return WORLD_PACK.read_bytes()[:100_000]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: alamat.parse(TOO_LONG), errors.TextTooLongError, "the limit is 262144"),
        (lambda: alamat.parse(SURROGATE), errors.InvalidUtf8Error, "a lone surrogate"),
        (lambda: alamat.parse(None), errors.WrongTypeError, "the text must be a str, not NoneType"),
        (lambda: alamat.parse_all(b"Jl. Mawar"), TypeError, "not bytes"),
        (lambda: alamat.parse(TEBET, contry="id"), ValueError, '"contry" is none of the hints: country, '),
        (lambda: alamat.parse(TEBET, ship_threshold="high"), TypeError, "ship_threshold must be a number"),
        (lambda: alamat.parse(TEBET, ship_threshold=float("nan")), ValueError, "from 0 to 1"),
        (lambda: alamat.parse(TEBET, delexicalize=True), errors.InvalidArgumentError, "placeholders"),
        (lambda: alamat.parse_batch([TEBET], country="fr"), errors.InvalidArgumentError, '"fr"'),
        (lambda: alamat.parse_batch(TEBET), TypeError, "iterable of str, not str"),
        (lambda: alamat.parse_batch(5), TypeError, "not int"),
        (lambda: alamat.parse_fields(TEBET), TypeError, "fields must be a dict"),
        (lambda: alamat.parse_fields({"postcode": 40132}), TypeError, "postcode must be a str, not int"),
        (lambda: alamat.parse_fields({"street": TEBET}), ValueError, '"street" is none of the fields'),
        (lambda: alamat.label(TEBET), TypeError, "must be an Address"),
        (lambda: alamat.label(alamat.parse(TEBET), 15), ValueError, "at least 16"),
        (lambda: alamat.search_regions("teb", limit=-1), ValueError, "limit is -1"),
        (lambda: alamat.region("31", "postal"), ValueError, "one of official, former, bps"),
        (lambda: alamat.Parser("world").region_children(), errors.UnavailableError, "has no regions"),
        (lambda: alamat.Parser("missing.alamat"), OSError, "missing.alamat"),
        (lambda: alamat.Parser(Path("id")), errors.IoError, "id: "),
        (lambda: alamat.Parser(b""), errors.NotAPackError, "not an alamat pack"),
        (lambda: alamat.Parser(damaged()), errors.DamagedPackError, "damaged"),
        (lambda: alamat.Parser(damaged()), errors.PackError, "damaged"),
        (lambda: alamat.Parser(None), TypeError, "a name, a path or bytes"),
        (lambda: alamat.Parser(threads=1.5), TypeError, "threads must be an int"),
        (lambda: alamat.Parser(runtime_path=ROOT / "missing.so"), errors.UnavailableError, "missing.so"),
    ],
)
def test_an_error_names_its_cause(call, error, message):
    with pytest.raises(error, match=re.escape(message)) as raised:
        call()
    assert isinstance(raised.value, alamat.AlamatError)
