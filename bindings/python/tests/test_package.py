import doctest
import inspect
import pydoc
import tomllib

import alamat
from alamat import _default, _native, _types
from samples import ROOT


def public(owner):
    return {name: value for name, value in vars(owner).items() if not name.startswith("_")}


def test_the_version_is_the_librarys():
    manifest = tomllib.loads((ROOT / "Cargo.toml").read_text())
    assert alamat.__version__ == manifest["workspace"]["package"]["version"]


def test_every_type_is_exported():
    types = {
        name for name, value in public(_types).items() if getattr(value, "__module__", "") == _types.__name__
    }
    assert "Verdict" in types
    assert (types | set(_native.__all__)) - set(alamat.__all__) == {"Core"}


def test_each_method_has_a_function_with_its_signature():
    methods = public(alamat.Parser)
    del methods["info"]
    for name, method in methods.items():
        assert getattr(alamat, name) is getattr(_default, name)
        assert inspect.signature(getattr(alamat, name)) == inspect.signature(method.__get__(alamat.Parser()))


def test_help_describes_everything():
    for name in set(alamat.__all__) - {"MAX_TEXT_BYTES", "__version__"}:
        assert getattr(alamat, name).__doc__, name
    for owner in (alamat.Parser, alamat.Address, alamat.Region, alamat.Table):
        for name, member in public(owner).items():
            assert member.__doc__, name
    manual = pydoc.render_doc(alamat)
    assert "The official dotted code" in manual and "ship_threshold: The least confidence" in manual
    assert doctest.testmod(alamat) == (0, 2)
