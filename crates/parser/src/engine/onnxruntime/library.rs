//! Finds ONNX Runtime's library and sets it up, once for the whole process.

#![allow(unsafe_code)]

use std::{
    env,
    ffi::CStr,
    path::{Path, PathBuf},
};

use once_cell::sync::OnceCell;
use ort::{environment::Environment, logging::LogLevel, sys::OrtApiBase};

use crate::{Error, Result};

/// The oldest release that works. 1.22 has all of the API that we use, but fails to make our sessions.
const OLDEST: (u32, u32) = (1, 23);
const PATH_VARIABLE: &str = "ORT_DYLIB_PATH";
const TELEMETRY_VARIABLE: &str = "ORT_DISABLE_TELEMETRY";

#[cfg(windows)]
const NAMES: &[&str] = &["onnxruntime.dll"];
#[cfg(target_vendor = "apple")]
const NAMES: &[&str] = &["libonnxruntime.dylib"];
#[cfg(not(any(windows, target_vendor = "apple")))]
const NAMES: &[&str] = &["libonnxruntime.so", "libonnxruntime.so.1"];

pub struct Library {
    pub environment: Environment,
    pub version: String,
    /// The file as it was asked for; `None` when the program itself links the runtime.
    pub path: Option<PathBuf>,
}

/// Never released: ONNX Runtime allows one environment in a process, ever.
static LIBRARY: OnceCell<Library> = OnceCell::new();

pub fn get(asked: Option<&Path>) -> Result<&'static Library> {
    let library = LIBRARY.get_or_try_init(|| {
        turn_telemetry_off();
        #[cfg(feature = "onnxruntime-linked")]
        return linked();
        #[cfg_attr(feature = "onnxruntime-linked", allow(unreachable_code))]
        search(asked)
    })?;
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    match asked {
        Some(asked) if Some(real(asked)) != library.path.as_deref().map(real) => {
            Err(Error::Unavailable(format!(
                "cannot load {}: a process has one ONNX Runtime, and this one {}",
                asked.display(),
                library.origin(),
            )))
        }
        _ => Ok(library),
    }
}

impl Library {
    pub fn origin(&self) -> String {
        self.path.as_ref().map_or("is linked in".into(), |path| format!("was loaded from {}", path.display()))
    }
}

/// Microsoft's builds report to Microsoft as they start, before their API can tell them not to.
fn turn_telemetry_off() {
    if env::var_os(TELEMETRY_VARIABLE).is_none_or(|value| value.is_empty()) {
        // SAFETY: this races only with a C thread that reads the environment right now. It happens
        // once, and a threaded host avoids it by setting the variable itself, as the manual says.
        unsafe { env::set_var(TELEMETRY_VARIABLE, "1") };
    }
}

/// A path that someone named is the only candidate: another library would be a silent substitute.
fn search(asked: Option<&Path>) -> Result<Library> {
    let from_variable = env::var_os(PATH_VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from);
    if let Some(path) = asked.map(Path::to_owned).or(from_variable) {
        let source = if asked.is_some() { "the runtime path" } else { PATH_VARIABLE };
        return open(&path).map_err(|cause| Error::Unavailable(format!("{source} is unusable: {cause}")));
    }
    let beside = folders().into_iter().flat_map(|folder| NAMES.iter().map(move |name| folder.join(name)));
    let mut first_failure = None;
    for path in beside.filter(|path| path.is_file()).chain(NAMES.iter().map(PathBuf::from)) {
        match open(&path) {
            Ok(library) => return Ok(library),
            Err(cause) => first_failure.get_or_insert(cause),
        };
    }
    Err(Error::Unavailable(format!(
        "no usable ONNX Runtime at {PATH_VARIABLE}, beside the program or in the system ({})",
        first_failure.unwrap_or_default(),
    )))
}

/// Those of this library and of the program, and the `lib` beside the program's `bin`.
fn folders() -> Vec<PathBuf> {
    let program = env::current_exe().ok();
    let beside_program = program.as_deref().and_then(Path::parent);
    let lib = beside_program.filter(|folder| folder.ends_with("bin")).map(|bin| bin.with_file_name("lib"));
    own_folder().into_iter().chain(beside_program.map(Path::to_owned)).chain(lib).collect()
}

#[cfg(unix)]
fn own_folder() -> Option<PathBuf> {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    // SAFETY: `dladdr` fills in plain data, whose name is null or lives as long as this code.
    let file = unsafe {
        let mut found: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(own_folder as *const _, &mut found);
        Path::new(OsStr::from_bytes(CStr::from_ptr(found.dli_fname.as_ref()?).to_bytes()))
    };
    // Linked into a program, the name is merely its `argv[0]`.
    let is_shared_library = file.file_name()?.as_bytes().starts_with(b"lib") && file.components().count() > 1;
    Some(file.canonicalize().ok().filter(|_| is_shared_library)?.parent()?.into())
}

#[cfg(windows)]
fn own_folder() -> Option<PathBuf> {
    Some(process_path::get_dylib_path()?.parent()?.into())
}

#[cfg(not(any(unix, windows)))]
fn own_folder() -> Option<PathBuf> {
    None
}

fn open(path: &Path) -> Result<Library, String> {
    // `ort` panics on a relative path where the program's own is unknown, as without /proc.
    if path.is_relative() {
        env::current_exe().map_err(|cause| format!("the program's path is unknown: {cause}"))?;
    }
    let explain = |cause: libloading::Error| std::error::Error::source(&cause).unwrap_or(&cause).to_string();
    // SAFETY: the user trusts a library that they named or installed, and the symbol has this type.
    let (_loaded, base) = unsafe {
        let loaded = libloading::Library::new(path).map_err(explain)?;
        let base =
            loaded.get::<extern "system" fn() -> *const OrtApiBase>("OrtGetApiBase").map_err(explain)?();
        (loaded, base.as_ref().ok_or("the library has no API")?)
    };
    // `ort` keeps the first library that it is given, so one that is too old must never reach it.
    let version = version(base).map_err(|cause| format!("{}: {cause}", path.display()))?;
    start(ort::init_from(path).map_err(|cause| cause.to_string())?, version, Some(path.into()))
}

/// The library's name and version, if it is new enough.
fn version(base: &OrtApiBase) -> Result<String, String> {
    // SAFETY: the version is a static C string.
    let version = unsafe { CStr::from_ptr((base.GetVersionString)()) }.to_string_lossy();
    let mut numbers = version.split('.').map(|number| number.parse().unwrap_or(0));
    if (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)) < OLDEST {
        return Err(format!("ONNX Runtime {version} is older than {}.{}", OLDEST.0, OLDEST.1));
    }
    Ok(format!("ONNX Runtime {version}"))
}

#[cfg(feature = "onnxruntime-linked")]
fn linked() -> Result<Library> {
    // SAFETY: the runtime returns pointers to its static tables, or null for a version that it lacks.
    let (base, api) = unsafe {
        let base = &*ort::sys::OrtGetApiBase();
        (base, (base.GetApi)(ort::MINOR_VERSION).as_ref())
    };
    let version = version(base).map_err(Error::Unavailable)?;
    ort::set_api(api.ok_or_else(|| Error::Unavailable(format!("{version} lacks the API")))?.clone());
    start(ort::init(), version, None).map_err(Error::Unavailable)
}

fn start(
    builder: ort::environment::EnvironmentBuilder,
    version: String,
    path: Option<PathBuf>,
) -> Result<Library, String> {
    // On Windows the variable does nothing, and only this call turns telemetry off.
    let environment =
        builder.with_name("alamat").with_telemetry(false).build().map_err(|cause| cause.to_string())?;
    // Its errors come back as values, and must not also appear on the host's terminal.
    if env::var_os("ORT_LOG").is_none() {
        environment.set_log_level(LogLevel::Fatal);
    }
    Ok(Library { environment, version, path })
}
