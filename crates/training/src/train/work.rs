//! The folder of one training: tensors, checkpoints, and what they were made from.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

/// Marks the folder as ours, and says what its checkpoints were trained on.
const STAMPS: &str = "alamat-work.json";
/// The array of the teachers' answers, which lies among the tensors.
const TARGETS: &str = "targets";

pub struct Work {
    pub folder: PathBuf,
}

impl Work {
    /// Files in it get replaced and deleted, so it must be new, empty or ours.
    pub fn open(folder: &Path) -> Result<Self> {
        let name = || folder.display().to_string();
        fs::create_dir_all(folder).with_context(name)?;
        if !folder.join(STAMPS).exists() {
            let is_empty = fs::read_dir(folder).with_context(name)?.next().is_none();
            ensure!(is_empty, "{} holds other files: give --work a new or empty folder", name());
            fs::write(folder.join(STAMPS), "{}").with_context(name)?;
        }
        let work = Self { folder: folder.to_owned() };
        work.files(|name| ["base", "sections"].contains(&name))?.iter().try_for_each(fs::remove_dir_all)?;
        Ok(work)
    }

    pub fn checkpoints(&self) -> io::Result<Vec<PathBuf>> {
        self.files(|name| name.ends_with(".checkpoint"))
    }

    fn files(&self, wanted: impl Fn(&str) -> bool) -> io::Result<Vec<PathBuf>> {
        listing(&self.folder, wanted)
    }

    /// Refuses checkpoints that other rows or settings made. Teachers outlast a change of student,
    /// and the student a change of draft.
    pub fn check_checkpoints(&self, spec: &Value) -> Result<()> {
        let parts = self.files(|name| name.starts_with("part-") || name == "base")?;
        let mut hasher = crc32fast::Hasher::new();
        for part in &parts {
            for file in listing(part, |name| !name.starts_with(TARGETS))? {
                digest(&file, &mut hasher)?;
            }
        }
        let mut shared = spec.clone();
        let student = shared["student"].take();
        let draft = shared.as_object_mut().and_then(|shared| shared.remove("draft")).unwrap_or_default();
        shared["tensors"] = hasher.finalize().into();
        let old: Value = serde_json::from_slice(&fs::read(self.folder.join(STAMPS))?).unwrap_or_default();
        let checkpoints = self.checkpoints()?;
        for checkpoint in &checkpoints {
            let is_same = match checkpoint.file_stem().and_then(|name| name.to_str()) {
                Some("tagger") => old["student"] == student,
                Some("draft") => old["student"] == student && old["draft"] == draft,
                _ => true,
            };
            ensure!(
                old["shared"] == shared && is_same,
                "{} comes from other rows or settings: repeat that run's command to resume, or add --restart",
                checkpoint.display()
            );
            eprintln!("resuming from {}", checkpoint.display());
        }
        if checkpoints.is_empty() {
            for part in &parts {
                listing(part, |name| name == TARGETS)?.iter().try_for_each(fs::remove_file)?;
            }
        }
        let stamps = json!({"shared": shared, "student": student, "draft": draft});
        Ok(fs::write(self.folder.join(STAMPS), stamps.to_string())?)
    }

    /// Removes the tensors of an earlier run, but for the teachers' answers.
    pub fn clear_tensors(&self) -> io::Result<()> {
        for part in self.files(|name| name.starts_with("part-"))? {
            listing(&part, |name| name != TARGETS)?.iter().try_for_each(fs::remove_file)?;
        }
        Ok(())
    }
}

/// The entries of a folder whose names are wanted, in order.
fn listing(folder: &Path, wanted: impl Fn(&str) -> bool) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.file_name().and_then(|name| name.to_str()).is_some_and(&wanted));
    paths.sort();
    Ok(paths)
}

fn digest(path: &Path, hasher: &mut crc32fast::Hasher) -> io::Result<()> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    while let bytes @ [_, ..] = reader.fill_buf()? {
        let length = bytes.len();
        hasher.update(bytes);
        reader.consume(length);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_of_the_users_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("sections")).unwrap();
        assert!(Work::open(folder.path()).err().unwrap().to_string().contains("holds other files"));
        assert!(folder.path().join("sections").exists());
    }

    #[test]
    fn only_the_same_rows_and_settings_resume() {
        let folder = tempfile::tempdir().unwrap();
        let work = Work::open(folder.path()).unwrap();
        let write = |name: &str, content: &str| fs::write(folder.path().join(name), content).unwrap();
        let resumes =
            |seed, student| work.check_checkpoints(&json!({"seed": seed, "student": student})).is_ok();
        fs::create_dir(folder.path().join("part-0")).unwrap();
        write("part-0/tags", "a");
        assert!(resumes(1, 1));
        write("teacher-1.checkpoint", "");
        assert!(resumes(1, 2) && !resumes(2, 2));
        write("tagger.checkpoint", "");
        assert!(resumes(1, 2) && !resumes(1, 3));
        write("part-0/tags", "b");
        assert!(!resumes(1, 2));
    }
}
