//! Files that appear whole or not at all, which is what lets any step be killed and resumed.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use damello::Weights;
use damello::storage::write_whole;

pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))
        .and_then(|()| write_whole(path, |file| fill(file)))
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn open_weights(path: &Path) -> Result<Weights> {
    Weights::open(path).with_context(|| format!("cannot use the weights in {}", path.display()))
}
