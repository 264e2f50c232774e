import multiprocessing
import pickle
import shutil
import threading
from pathlib import Path

import alamat
import pytest
from samples import COBLONG, ORDER, SPRINGFIELD, TEBET, TOO_LONG, WORLD_PACK

# Only so that a deadlock fails the test instead of stopping the run.
PATIENCE = 120


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_parsers_results_and_errors_cross_processes(method):
    parser = alamat.Parser(threads=2)
    texts = [TEBET, ORDER, COBLONG]
    expected = parser.parse_batch(texts)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(parser.parse, texts).get(PATIENCE) == expected
        assert pool.map_async(alamat.parse, texts).get(PATIENCE) == expected
        assert pool.map_async(parser.label, expected).get(PATIENCE) == list(map(parser.label, expected))
        with pytest.raises(alamat.errors.TextTooLongError, match="limit"):
            pool.apply_async(parser.parse, [TOO_LONG]).get(PATIENCE)


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_child_parses_though_it_was_forked_during_a_batch():
    parser = alamat.Parser("world", threads=2)
    texts = [SPRINGFIELD] * 64
    done = threading.Event()

    def keep_busy():
        while not done.is_set():
            parser.parse_batch(texts)

    def check():
        assert parser.parse_batch(texts) == [parser.parse(SPRINGFIELD)] * len(texts)

    worker = threading.Thread(target=keep_busy)
    worker.start()
    try:
        for _ in range(10):
            child = multiprocessing.get_context("fork").Process(target=check, daemon=True)
            child.start()
            child.join(PATIENCE)
            assert child.exitcode == 0
    finally:
        done.set()
        worker.join()


@pytest.mark.parametrize("source", [str, Path, lambda name: memoryview(Path(name).read_bytes())])
def test_a_pickled_parser_has_its_pack_and_options_in_another_folder(source, tmp_path, monkeypatch):
    shutil.copy(WORLD_PACK, tmp_path / "own.alamat")
    monkeypatch.chdir(tmp_path)
    parser = alamat.Parser(source("own.alamat"), threads=3)
    monkeypatch.chdir("..")
    assert pickle.loads(pickle.dumps(parser)).info == parser.info


@pytest.mark.parametrize("name", ["id", "world"])
def test_a_shipped_pack_pickles_as_its_name(name):
    pickled = pickle.dumps(alamat.Parser(name))
    assert len(pickled) < 200
    assert pickle.loads(pickled).info.pack == name
