# Everything here shares one release build, so the dependencies compile once.

PYTHON ?= python3
BUILD := $(or $(CARGO_TARGET_DIR),target)/release
FLAGS := --release --locked --features jni
CRATES := alamat alamat-cli alamat-parser alamat-tables alamat-training
# The unit tests are a compilation of their own, which can be quick and keep every check.
UNIT := --workspace --lib --features headers $(foreach crate,$(CRATES),\
	$(foreach setting,opt-level=1 codegen-units=16 debug-assertions=true overflow-checks=true,\
	--config profile.release.package.$(crate).$(setting)))

export PYTHON

.PHONY: run build onnxruntime test accuracy thresholds bench archive dist jar npm demo generate clean

## Builds the command and parses a few addresses.
run: build
	@$(BUILD)/alamat parse \
		"smk karya pemban, pon" \
		"Toko Sinar Jaya jl kenanga raya no 12 rt 3 rw 7, tebet barat, tebet, jaksel" \
		"Dewi 0812-0000-1111, Jl. Cempaka No. 21, Kec. Coblong, Bandung 40132"

## Leaves the command and the libraries in target/release.
build:
	@command -v cargo >/dev/null || { echo "alamat needs Rust 1.92 or newer: see https://rustup.rs" >&2; exit 1; }
	cargo build $(FLAGS)
	@cd $(BUILD) && if [ -f libalamat.so ]; then ln -sf libalamat.so libalamat.so.1; fi
	@cd $(BUILD) && if [ -f libalamat.dylib ]; then ln -sf libalamat.dylib libalamat.1.dylib; fi

## Puts ONNX Runtime beside them, for transformer packs and accelerators. It needs Python with pip.
onnxruntime:
	@$(PYTHON) scripts/get_onnxruntime.py $(BUILD)

## The Rust and C tests. .ci/run adds the other languages and platforms, training and the linters.
test thresholds: export ORT_DYLIB_PATH ?= $(abspath $(BUILD))/libonnxruntime.$(if $(filter Darwin,$(shell uname)),dylib,so)
test: build onnxruntime
	cargo test $(FLAGS) $(UNIT)
	cargo test $(FLAGS) --test '*'
	cargo test $(FLAGS) --doc
	cargo build $(FLAGS) --example conformance
	tests/c/test.sh $(BUILD)

## Prints the accuracy figures of the README and the model cards. DATA=folder has the rows: see docs/data.md.
accuracy: build
	tests/accuracy/figures.sh $(BUILD)/alamat "$(DATA)"

## Records the shipped packs' results and sets the gate's thresholds from them. See docs/accuracy.md.
thresholds: build onnxruntime
	ALAMAT_GENERATE=1 cargo test $(FLAGS) --test accuracy

## Times every interface. DATA=folder uses real addresses, BERT=pack compares with a transformer,
## and ONLY="section ..." picks sections.
bench: build onnxruntime
	benches/run.sh $(BUILD) $(if $(DATA),--data "$(DATA)") $(if $(BERT),--bert "$(BERT)") $(ONLY)

## Writes dist/alamat-*.tar.gz.
archive: build onnxruntime
	scripts/dist.sh $(BUILD)

## Writes that archive and the Python wheel.
dist: archive
	bindings/python/build.sh

## Writes the npm package, dist/alamat-*.tgz. It needs Node and micromamba.
npm:
	bindings/web/build.sh

## Leaves the page to try it in dist/demo. It needs the same.
demo:
	demo/build.sh

## Writes dist/alamat-*-jvm.zip, a Maven repository whose jar holds each archive's library. It needs Maven.
jar: archive
	bindings/kotlin/publish.sh dist/alamat-*.tar.gz

## Writes the C headers and the generated parts of the bindings again.
generate:
	ALAMAT_GENERATE=1 cargo test $(FLAGS) $(UNIT) the_header_is_fresh
	constants=$$(scripts/constants.sh) && echo "$$constants" >include/alamat_constants.h
	bindings/generate.sh

clean:
	cargo clean
	rm -rf dist
