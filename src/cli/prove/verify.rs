//! `damello prove verify`

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use damello::Searcher;
use damello::analysis::pool::{Pool, Watch};
use damello::analysis::proof::{Proof, Support, check_leaf, check_tree};
use serde_json::json;

use crate::cli::args::ResourceArgs;
use crate::cli::{print_json, progress};

/// Checks that a proof covers every reply, that its bounds agree, and that its leaves are true
#[derive(clap::Args)]
#[group(id = "verify")]
#[command(after_help = "Example:\n  damello prove verify four/proof.txt")]
pub struct Args {
    /// A proof, or the directory that it was made in
    #[arg(value_name = "FILE")]
    proof: PathBuf,
    /// Solve only so many leaves again, chosen at random [default: all]
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
    /// Print the result as a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: ResourceArgs,
}

/// The proof, its number of leaves, and how many of those were solved again.
fn check(path: &Path, args: &Args) -> Result<(Proof, usize, usize)> {
    let (proof, intact) = Proof::read(BufReader::new(File::open(path)?))?;
    check_tree(&proof)?;

    let mut sample = proof.claims.clone();
    sample.retain(|claim| claim.support == Support::Solved);
    let (leaves, order) = (sample.len(), RandomState::new());
    sample.sort_by_cached_key(|claim| order.hash_one(claim.position));
    sample.truncate(args.sample.unwrap_or(leaves));
    let (solved, bar) = (sample.len(), progress::bar(sample.len() as u64));
    let solve =
        |claim, searcher: &mut Searcher, watch: &mut Watch| check_leaf(claim, searcher, watch);
    Pool::spread(args.resources.options())?.run(
        sample.into_iter(),
        solve,
        |_| {},
        |verdict| {
            bar.inc(1);
            anyhow::Ok(verdict?)
        },
    )?;
    ensure!(intact, "it does not end with the checksum of its lines, so it was altered or cut");
    Ok((proof, leaves, solved))
}

pub fn run(args: &Args) -> Result<()> {
    let path = if args.proof.is_dir() { &args.proof.join("proof.txt") } else { &args.proof };
    let (Proof { position, value, claims }, leaves, solved) =
        check(path, args).with_context(|| format!("{} is refused", path.display()))?;
    let (fen, claims) = (position.fen(), claims.len());
    if args.json {
        return print_json(&json!({
            "game": position.game().name(), "fen": fen, "score": value,
            "claims": claims, "leaves": leaves, "solved": solved,
        }));
    }
    Ok(writeln!(
        io::stdout(),
        "{fen}\n  {value:+} for {}: {claims} claims hold; {solved} of {leaves} leaves were solved again",
        position.side()
    )?)
}
