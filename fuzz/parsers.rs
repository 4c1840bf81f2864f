//! Fuzzes the parser that `FUZZ_TARGET` names. One program serves all, since each takes minutes to
//! build.
#![no_main]

#[path = "../tests/robust/targets/mod.rs"]
mod targets;

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use targets::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = env::var("FUZZ_TARGET").unwrap_or_default();
    let names = TARGETS.map(|target| target.name);
    TARGETS.iter().find(|it| it.name == name).unwrap_or_else(|| panic!("FUZZ_TARGET is none of {names:?}"))
});

fn plant_seeds() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(TARGET.name);
    for (number, seed) in (TARGET.seeds)().into_iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: plant_seeds(), |input: &[u8]| {
    (TARGET.run)(input);
});
