//! Where `convert` and `review` write.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use indicatif::ProgressBar;
use tempfile::TempPath;

use super::input::{Input, is_standard};

/// Standard output, or a file that is replaced only when its new content is whole.
pub struct Output {
    writer: BufWriter<Box<dyn Write>>,
    name: String,
    replacement: Option<(TempPath, PathBuf)>,
    on_terminal: bool,
    is_empty: bool,
}

impl Output {
    pub fn new(path: Option<&Path>, input: &Input) -> anyhow::Result<Self> {
        let path = path.filter(|path| !is_standard(path));
        let name = path.map_or("standard output".to_owned(), |path| path.display().to_string());
        let (writer, replacement): (Box<dyn Write>, _) = match path {
            None => (Box::new(io::stdout()), None),
            Some(path) if input.includes(path) => {
                bail!("{name} is also an input; write to another file")
            }
            Some(path) => create(path).with_context(|| format!("cannot write {name}"))?,
        };
        let on_terminal = path.is_none() && io::stdout().is_terminal();
        let writer = BufWriter::with_capacity(1 << 16, writer);
        Ok(Self { writer, name, replacement, on_terminal, is_empty: true })
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// On a terminal the bar steps aside, and text from a file cannot act as escape codes.
    pub fn write(&mut self, text: &str, bar: &ProgressBar) -> anyhow::Result<()> {
        self.is_empty = false;
        let written = match self.on_terminal {
            true => bar.suspend(|| {
                let text = text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
                self.writer.write_all(text.as_bytes()).and_then(|()| self.writer.flush())
            }),
            false => self.writer.write_all(text.as_bytes()),
        };
        written.with_context(|| format!("cannot write {}", self.name))
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        self.writer.flush().with_context(|| format!("cannot write {}", self.name))
    }

    /// With nothing to put in its place, an existing file stays.
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        drop(self.writer);
        match self.replacement {
            Some((draft, path)) if !self.is_empty => {
                draft.persist(path).with_context(|| format!("cannot write {}", self.name))
            }
            _ => Ok(()),
        }
    }
}

type Created = (Box<dyn Write>, Option<(TempPath, PathBuf)>);

fn create(path: &Path) -> io::Result<Created> {
    if path.exists() && !path.is_file() {
        return Ok((Box::new(File::create(path)?), None));
    }
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let mut prefix = path.file_name().unwrap_or_default().to_owned();
    prefix.push(".");
    let folder = path.parent().unwrap_or(&path);
    let draft = tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(".part")
        .make_in(folder, |it| File::create_new(it));
    let (file, draft) = draft?.into_parts();
    if let Ok(old) = path.metadata() {
        file.set_permissions(old.permissions())?;
    }
    Ok((Box::new(file), Some((draft, path))))
}

/// The format that the extension of a file names.
pub fn format_of<F: clap::ValueEnum>(path: Option<&Path>) -> Option<F> {
    F::from_str(path?.extension()?.to_str()?, true).ok()
}
