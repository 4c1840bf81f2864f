//! Files that appear whole or not at all, which is what lets any step be killed and resumed.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use damello::Weights;

pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let attempt = || {
        let directory = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(directory)?;
        let mut file = BufWriter::new(tempfile::NamedTempFile::new_in(directory)?);
        fill(&mut file)?;
        file.into_inner()?.persist(path)?;
        io::Result::Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

pub fn open_weights(path: &Path) -> Result<Weights> {
    Weights::open(path).with_context(|| format!("cannot use the weights in {}", path.display()))
}
