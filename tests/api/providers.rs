//! Engines and providers: the search for ONNX Runtime, the fallback and the refusal.
//!
//! These need ONNX Runtime's CPU build at `ORT_DYLIB_PATH`, as `make test` arranges.

use std::{path::Path, process::Command};

use alamat::{Engine, Error, Options, Pack, Parser, Provider};

use crate::support::other_graph;

const TEXT: &str = "Jl. Mawar No. 5, Tebet, Jakarta Selatan";

fn open(engine: Engine, provider: Provider, runtime_path: Option<&Path>) -> alamat::Result<Parser> {
    let mut options = Options::default();
    (options.engine, options.provider, options.runtime_path) =
        (engine, provider, runtime_path.map(Into::into));
    Parser::new(&Pack::named("id")?, &options)
}

fn refusal(outcome: alamat::Result<Parser>) -> String {
    match outcome {
        Err(Error::Unavailable(message)) => message,
        other => panic!("not refused: {other:?}"),
    }
}

fn runtime() -> std::path::PathBuf {
    std::env::var_os("ORT_DYLIB_PATH").expect("ORT_DYLIB_PATH is unset: run `make test`").into()
}

/// Whether `alamat info` succeeds, and all that it prints. A process loads one runtime, ever.
fn info(program: &Path, variable: Option<&Path>, arguments: &[&str]) -> (bool, String) {
    let mut command = Command::new(program);
    command.arg("info").args(arguments).env_remove("ORT_DYLIB_PATH");
    let output = command.envs(variable.map(|path| ("ORT_DYLIB_PATH", path))).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn auto_runs_a_compact_pack_on_the_built_in_engine() {
    let info = super::ID.info();
    assert_eq!((info.engine, info.provider), (Engine::Builtin, Provider::Cpu));
    assert!(info.engine_version.starts_with("fused int8"), "{}", info.engine_version);
}

#[test]
fn onnx_runtime_keeps_a_compact_pack_on_the_cpu_and_says_why() {
    let parser = open(Engine::OnnxRuntime, Provider::Auto, None).unwrap();
    let info = parser.info();
    assert_eq!((info.engine, info.provider), (Engine::OnnxRuntime, Provider::Cpu));
    assert!(info.engine_version.starts_with("ONNX Runtime 1."), "{}", info.engine_version);
    assert!(info.reason.contains("stays on the CPU"), "{}", info.reason);
}

#[test]
fn another_graph_goes_to_a_general_engine() {
    let pack = Pack::from_bytes(other_graph()).unwrap();
    let fused = Parser::open("tests/fixtures/format-1.alamat").unwrap().parse(TEXT).unwrap();
    for (engine, name) in [(Engine::Auto, "ONNX Runtime"), (Engine::Builtin, "rten")] {
        let mut options = Options::default();
        options.engine = engine;
        let parser = Parser::new(&pack, &options).unwrap();
        assert!(parser.info().engine_version.starts_with(name), "{:?}", parser.info());
        assert_eq!(parser.parse(TEXT).unwrap().formatted, fused.formatted);
    }
}

#[test]
fn a_missing_provider_is_refused() {
    for engine in [Engine::Auto, Engine::OnnxRuntime] {
        assert!(refusal(open(engine, Provider::Cuda, None)).contains("lacks CUDA"));
        assert!(refusal(open(engine, Provider::Nnapi, None)).contains("lacks NNAPI"));
    }
    assert!(refusal(open(Engine::Builtin, Provider::CoreMl, None)).contains("CPU only"));
}

/// The three packs differ in width, depth and heads. The texts have every length, up to several windows.
#[test]
fn the_engines_agree() {
    let long = "Dewi 0813 0000 2222, Jl. Cempaka No. 21 RT 3 RW 7, Dago, Coblong, Bandung 40135\n\
                742 Maple Street Apt 4, Springfield, IL 62704\n"
        .repeat(24);
    let mut texts: Vec<&str> = long.match_indices(' ').take(40).map(|(end, _)| &long[..end]).collect();
    texts.push(&long);
    for name in ["id", "world", "tests/fixtures/format-1.alamat"] {
        let [ours, theirs] = [Engine::Builtin, Engine::OnnxRuntime].map(|engine| {
            let mut options = Options::default();
            options.engine = engine;
            Parser::new(&Pack::named(name).unwrap(), &options).unwrap().parse_batch(&texts)
        });
        let mut same = 0;
        for (ours, theirs) in ours.into_iter().zip(theirs) {
            let (ours, theirs) = (ours.unwrap(), theirs.unwrap());
            let is_as_sure = (ours.confidence - theirs.confidence).abs() < 0.02;
            same += usize::from(
                is_as_sure && (ours.formatted, ours.country) == (theirs.formatted, theirs.country),
            );
        }
        // The engines round a tie differently, which can turn a close call.
        assert!(same + 1 >= texts.len(), "{name}: {same} of {}", texts.len());
    }
}

#[test]
fn a_runtime_path_is_used_or_refused() {
    assert_eq!(
        open(Engine::Auto, Provider::Cpu, Some(&runtime())).unwrap().info().engine,
        Engine::OnnxRuntime
    );
    let message = refusal(open(Engine::Auto, Provider::Auto, Some(Path::new("another/libonnxruntime.so"))));
    assert!(message.contains("a process has one ONNX Runtime"), "{message}");
}

#[test]
fn without_the_runtime_only_auto_falls_back() {
    let program = Path::new(env!("CARGO_BIN_EXE_alamat"));
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("other.alamat");
    std::fs::write(&pack, other_graph()).unwrap();
    for unusable in ["missing/libonnxruntime.so", "./Cargo.toml"] {
        let variable = Some(Path::new(unusable));
        let (succeeded, printed) = info(program, variable, &["--pack", pack.to_str().unwrap()]);
        assert!(succeeded && printed.contains("rten") && printed.contains(unusable), "{printed}");
        for arguments in [["--engine", "onnxruntime"], ["--provider", "cuda"]] {
            let (succeeded, printed) = info(program, variable, &arguments);
            assert!(!succeeded && printed.contains("ORT_DYLIB_PATH is unusable"), "{printed}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_variable_comes_first_and_then_the_programs_folders() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [bin, lib] = ["bin", "lib"].map(|name| folder.path().canonicalize().unwrap().join(name));
    [&bin, &lib].into_iter().try_for_each(std::fs::create_dir).unwrap();
    const NAMED: [&str; 2] = ["--engine", "onnxruntime"];
    let program = bin.join("alamat");
    std::fs::hard_link(env!("CARGO_BIN_EXE_alamat"), &program).unwrap();
    for place in [lib, bin].map(|folder| folder.join("libonnxruntime.so")) {
        std::os::unix::fs::symlink(runtime(), &place).unwrap();
        assert!(info(&program, None, &NAMED).1.contains(place.to_str().unwrap()));
    }
    assert!(info(&program, Some(&runtime()), &NAMED).1.contains(runtime().to_str().unwrap()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_stray_runtime_that_is_too_old_is_passed_over() {
    const OLD_RUNTIME: &str = r#"
        static const char *version(void) { return "1.22.1"; }
        static const void *api(unsigned number) { return 0; }
        static const void *base[] = { api, version };
        const void *OrtGetApiBase(void) { return base; }"#;
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [source, stray, program, pack] =
        ["old.c", "libonnxruntime.so", "alamat", "other.alamat"].map(|name| folder.path().join(name));
    std::fs::write(&source, OLD_RUNTIME).unwrap();
    std::fs::write(&pack, other_graph()).unwrap();
    std::fs::hard_link(env!("CARGO_BIN_EXE_alamat"), &program).unwrap();
    let compiled = Command::new("cc").args(["-shared", "-fPIC", "-o"]).args([&stray, &source]).status();
    assert!(compiled.unwrap().success());

    let too_old = "ONNX Runtime 1.22.1 is older than 1.23";
    let (succeeded, printed) = info(&program, None, &[]);
    assert!(succeeded && printed.contains("fused int8"), "{printed}");
    let (succeeded, printed) = info(&program, Some(&stray), &["--pack", pack.to_str().unwrap()]);
    assert!(succeeded && printed.contains("rten") && printed.contains(too_old), "{printed}");
    let (succeeded, printed) = info(&program, Some(&stray), &["--engine", "onnxruntime"]);
    assert!(!succeeded && printed.contains(too_old), "{printed}");
    // The search goes on to a library that is new enough.
    std::os::unix::fs::symlink(runtime(), folder.path().join("libonnxruntime.so.1")).unwrap();
    let (succeeded, printed) = info(&program, None, &["--engine", "onnxruntime"]);
    assert!(succeeded && printed.contains("libonnxruntime.so.1"), "{printed}");
}
