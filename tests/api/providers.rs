//! Engines and providers: the search for ONNX Runtime, the fallback and the refusal.
//!
//! These need ONNX Runtime's CPU build at `ORT_DYLIB_PATH`, as `make test` arranges.

use std::{path::Path, process::Command};

use alamat::{Engine, Error, Options, Pack, Parser, Provider};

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
fn auto_runs_onnx_runtime_on_the_cpu_and_says_why() {
    let info = super::ID.info();
    assert_eq!((info.engine, info.provider), (Engine::OnnxRuntime, Provider::Cpu));
    assert!(info.engine_version.starts_with("ONNX Runtime 1."), "{}", info.engine_version);
    let why = if cfg!(target_os = "macos") { "large batches go to Core ML" } else { "lacks CUDA" };
    assert!(info.reason.contains(why), "{}", info.reason);
}

#[test]
fn a_missing_provider_is_refused() {
    for engine in [Engine::Auto, Engine::OnnxRuntime] {
        assert!(refusal(open(engine, Provider::Cuda, None)).contains("lacks CUDA"));
        assert!(refusal(open(engine, Provider::Nnapi, None)).contains("lacks NNAPI"));
    }
    assert!(refusal(open(Engine::Builtin, Provider::CoreMl, None)).contains("CPU only"));
}

#[test]
fn the_engines_agree() {
    let builtin = open(Engine::Builtin, Provider::Auto, None).unwrap();
    assert_eq!(builtin.info().engine, Engine::Builtin);
    let (ours, theirs) = (builtin.parse(TEXT).unwrap(), super::ID.parse(TEXT).unwrap());
    assert_eq!((ours.elements.len(), &ours.formatted), (theirs.elements.len(), &theirs.formatted));
    assert!(!ours.elements.is_empty() && (ours.confidence - theirs.confidence).abs() < 0.05);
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
    for unusable in ["missing/libonnxruntime.so", "./Cargo.toml"] {
        let variable = Some(Path::new(unusable));
        let (succeeded, printed) = info(program, variable, &[]);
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
    let program = bin.join("alamat");
    std::fs::hard_link(env!("CARGO_BIN_EXE_alamat"), &program).unwrap();
    for place in [lib, bin].map(|folder| folder.join("libonnxruntime.so")) {
        std::os::unix::fs::symlink(runtime(), &place).unwrap();
        assert!(info(&program, None, &[]).1.contains(place.to_str().unwrap()));
    }
    assert!(info(&program, Some(&runtime()), &[]).1.contains(runtime().to_str().unwrap()));
}
