//! Finds or sets up the Python that trains, and runs this binary's own copy of `training/` with it.

use std::{
    env,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use alamat_networks::{PACKAGE, PROJECT, SOURCES};
use anyhow::{Context, Result, bail, ensure};

/// Fails on a Python that is too old, and otherwise prints those of its arguments that it lacks.
const PROBE: &str = "import sys, importlib.util as u; assert sys.version_info >= (3, 11); \
                     print(*(name for name in sys.argv[1:] if not u.find_spec(name)))";
const PROGRAMS: [&str; 6] = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11"];

pub struct Python {
    program: PathBuf,
    /// The folder that holds the package.
    path: PathBuf,
}

impl Python {
    /// A Python that has these packages. The source is unpacked into `folder`.
    pub fn with(packages: &[&str], folder: &Path) -> Result<Self> {
        let program = match env::var_os("ALAMAT_PYTHON").filter(|program| !program.is_empty()) {
            Some(program) => chosen(program.into(), packages)?,
            None => found_or_set_up(packages)?,
        };
        let path = folder.join("python");
        for (name, source) in SOURCES {
            let file = path.join(PACKAGE).join(name);
            fs::create_dir_all(file.with_file_name("")).with_context(|| file.display().to_string())?;
            fs::write(&file, source).with_context(|| file.display().to_string())?;
        }
        Ok(Self { program, path })
    }

    /// Runs one of the package's modules, which reports its own progress and faults.
    pub fn run(&self, module: &str, arguments: &[&OsStr]) -> Result<()> {
        let inherited = env::var_os("PYTHONPATH").filter(|paths| !paths.is_empty());
        let paths = std::iter::once(self.path.clone()).chain(inherited.iter().flat_map(env::split_paths));
        let mut command = Command::new(&self.program);
        // Without -P, a folder of the user's named `onnx` would hide the package.
        command.args(["-P", "-m", &format!("{PACKAGE}.{module}")]).args(arguments);
        command.env("PYTHONPATH", env::join_paths(paths)?);
        finish(&mut command).context("Python stopped")
    }
}

fn finish(command: &mut Command) -> Result<()> {
    let status = command.stdin(Stdio::null()).stdout(std::io::stderr()).status()?;
    ensure!(status.success(), "{status}");
    Ok(())
}

/// The requirements that a Python lacks.
fn missing(program: &Path, packages: &[&str]) -> Result<Vec<String>> {
    let output = Command::new(program).args(["-P", "-c", PROBE]).args(packages).output()?;
    ensure!(output.status.success(), "it is not Python 3.11 or newer");
    Ok(String::from_utf8_lossy(&output.stdout).split_whitespace().map(requirement).collect())
}

/// A package's name with the versions that `pyproject.toml` asks for.
fn requirement(package: &str) -> String {
    for entry in PROJECT.split('"') {
        if entry.strip_prefix(package).is_some_and(|rest| rest.starts_with(['>', '='])) {
            return entry.to_owned();
        }
    }
    package.to_owned()
}

fn install_command(program: &Path, missing: &[String]) -> String {
    format!("{} -m pip install '{}'", program.display(), missing.join("' '"))
}

/// The user's own choice is never changed, and never passed over.
fn chosen(program: PathBuf, packages: &[&str]) -> Result<PathBuf> {
    let name = format!("ALAMAT_PYTHON is {}", program.display());
    let missing = missing(&program, packages).context(name.clone())?;
    ensure!(missing.is_empty(), "{name}, which lacks packages: run {}", install_command(&program, &missing));
    Ok(program)
}

fn found_or_set_up(packages: &[&str]) -> Result<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").filter(|cache| !cache.is_empty()).map(PathBuf::from);
    let cache = cache.or_else(|| Some(env::home_dir()?.join(".cache")));
    let environment = cache
        .context("there is no home folder to set up Python in: set ALAMAT_PYTHON")?
        .join("alamat/python");
    let own = environment.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let mut usable = None;
    for program in PROGRAMS.map(PathBuf::from).into_iter().chain([own.clone()]) {
        match missing(&program, packages) {
            Ok(missing) if missing.is_empty() => return Ok(program),
            Ok(missing) => usable = usable.or(Some((program, missing))),
            Err(_) => {}
        }
    }
    let Some((program, lacking)) = usable else {
        bail!(
            "this needs Python 3.11 or newer, and there is none on PATH: install one, or set ALAMAT_PYTHON"
        );
    };
    eprintln!(
        "Installing {} into {}, once. PyTorch can take several GB.\nTo use a Python of your own, set ALAMAT_PYTHON.",
        lacking.join(", "),
        environment.display()
    );
    set_up(&program, &environment, &own, packages).with_context(|| {
        format!("cannot set up Python; to do it yourself, run {}", install_command(&program, &lacking))
    })?;
    Ok(own)
}

/// Makes a virtual environment with `program`, and installs the packages with its `own` Python.
fn set_up(program: &Path, environment: &Path, own: &Path, packages: &[&str]) -> Result<()> {
    let mut venv = Command::new(program);
    finish(venv.args(["-P", "-m", "venv", "--system-site-packages"]).arg(environment)).context("venv")?;
    let requirements = packages.iter().map(|package| requirement(package));
    finish(Command::new(own).args(["-P", "-m", "pip", "install", "--quiet"]).args(requirements))
        .context("pip")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requirements_carry_their_versions() {
        assert!(requirement("torch").starts_with("torch>="));
        assert_eq!(requirement("onnx"), "onnx");
    }
}
