//! Damello's own formats. Each input is given a right checksum, so that what lies behind is tried.

use std::fs;
use std::io::{Read, Write};
use std::sync::{Arc, LazyLock};

use damello::book_builder::grow;
use damello::proof::{Prover, Question, verify};
use damello::tablebase::Tablebases;
use damello::{
    Book, GameKind, Goal, Limits, Observer, Options, Position, Searcher, StartError, Weights,
};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use tempfile::{TempDir, tempdir};

use super::frugal;

/// The kind and the version of a weight or book file, which come before its gzip stream.
const HEADING: usize = 12;
const NAME: usize = 20;

fn sealed(magic: &[u8], content: &[u8]) -> Vec<u8> {
    let mut stream = GzEncoder::new([magic, &1u32.to_le_bytes()].concat(), Compression::none());
    stream.write_all(content).unwrap();
    stream.finish().unwrap()
}

fn unsealed(file: &[u8]) -> Vec<u8> {
    let mut content = Vec::new();
    GzDecoder::new(&file[HEADING..]).read_to_end(&mut content).unwrap();
    content
}

/// Keeps the refusals of files out of the log.
struct Deaf;

impl Observer for Deaf {
    fn warn(&mut self, _: &str) {}
}

fn assert_plays(position: Position, change: impl FnOnce(&mut Options)) {
    let (mut options, mut limits) = (frugal(), Limits::depth(3));
    limits.goal = Goal::Play;
    change(&mut options);
    let report = Searcher::new(options).unwrap().search(&position.into(), &limits, &mut Deaf);
    assert!(position.legal_moves().contains(&report.best_move().unwrap()));
}

static WEIGHTS: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    [
        unsealed(include_bytes!("../../../weights/english.weights")),
        unsealed(include_bytes!("../../../weights/othello-6x6.weights")),
    ]
});

pub fn weight_seeds() -> Vec<Vec<u8>> {
    WEIGHTS.iter().map(|content| content[..NAME + 64].to_vec()).collect()
}

/// What follows the name is repeated to the length of that game's weights.
pub fn weights(input: &[u8]) -> bool {
    assert!(Weights::read(&[b"DAMELLOW\x01\0\0\0", input].concat()[..]).is_err());
    let Some((name, pattern)) = input.split_at_checked(NAME).filter(|it| !it.1.is_empty()) else {
        return false;
    };
    let length = WEIGHTS.iter().find(|content| content.starts_with(name)).map_or(NAME, Vec::len);
    let mut content = [name, &pattern.repeat(length / pattern.len() + 1)].concat();
    content.truncate(length);
    let Ok(weights) = Weights::read(&sealed(b"DAMELLOW", &content)[..]) else { return false };
    let start = weights.game().start();
    assert_plays(start, |options| {
        (options.weights, options.own_book) = (Some(Arc::new(weights)), false)
    });
    true
}

pub fn book_seeds() -> Vec<Vec<u8>> {
    let seed = |game: GameKind| {
        let (mut book, grown) = (Book::new(game), |_: &Book| Ok::<(), StartError>(()));
        grow(&mut book, &[game.start()], 12, Limits::depth(1), frugal(), grown).unwrap();
        written(|path| book.save(path))
    };
    [GameKind::Othello, GameKind::Turkish].map(|game| unsealed(&seed(game))).into()
}

pub fn book(input: &[u8]) -> bool {
    let Ok(book) = Book::read(&sealed(b"DAMELLOB", input)[..]) else { return false };
    let start = book.game().start();
    assert_plays(start, |options| {
        (options.book, options.book_variety) = (Some(Arc::new(book)), 100)
    });
    true
}

fn written(save: impl FnOnce(&std::path::Path) -> std::io::Result<()>) -> Vec<u8> {
    let directory = tempdir().unwrap();
    save(&directory.path().join("file"))
        .and_then(|()| fs::read(directory.path().join("file")))
        .unwrap()
}

const TABLE: &str = "english/KvK.table";

pub fn table_seeds() -> Vec<Vec<u8>> {
    let directory = tempdir().unwrap();
    let mut tablebases = Tablebases::open(GameKind::English, directory.path()).unwrap().0;
    tablebases.build(&tablebases.plan(2), &|_| {}).unwrap();
    let released = include_bytes!("../../released/files/tables/english/KvK.table");
    vec![fs::read(directory.path().join(TABLE)).unwrap(), released[..released.len() - 4].to_vec()]
}

/// The file with the checksums that would otherwise keep nearly every change out: in version 1 that
/// of the whole, and in version 2 those of the header and of the first two blocks of one slice.
fn with_checksums(input: &[u8]) -> Vec<u8> {
    const HEADER: usize = HEADING + "english KvK\n".len() + 46;
    let mut file = input.to_vec();
    if file.get(8) == Some(&1) {
        file.extend(crc32fast::hash(input).to_le_bytes());
    } else if file.len() > HEADER + 4 + 16 + 128 {
        file[HEADER..HEADER + 4].copy_from_slice(&crc32fast::hash(&input[..HEADER]).to_le_bytes());
        let (index, blocks) = (HEADER + 4, 1 + (file.len() - HEADER - 5) / 136);
        let first = |block: usize| match block < blocks {
            true => u64::from_le_bytes(input[index + 8 * block..][..8].try_into().unwrap()) >> 24,
            false => 32 * 32,
        };
        for (block, bytes) in input[index + 8 * blocks..].chunks(128).enumerate().take(2) {
            let ends = [first(block), first(block + 1)].map(u64::to_le_bytes);
            let sum =
                crc32fast::hash(&[bytes, &[0; 128][bytes.len()..], ends.as_flattened()].concat());
            file[index + 8 * block..][..3].copy_from_slice(&sum.to_le_bytes()[1..]);
        }
    }
    file
}

pub fn table(input: &[u8]) -> bool {
    let directory: TempDir = tempdir().unwrap();
    fs::create_dir(directory.path().join("english")).unwrap();
    fs::write(directory.path().join(TABLE), with_checksums(input)).unwrap();
    let tablebases = Tablebases::open(GameKind::English, directory.path()).unwrap().0;
    let position = Position::from_fen(GameKind::English, "W:WK15:BK4").unwrap();
    assert_plays(position, |it| {
        it.tablebases = damello::TablebasePath::Directory(directory.path().into())
    });
    tablebases.contents().any(|(material, ..)| tablebases.verify(material, &|_| {}).is_ok())
}

pub fn proof_seeds() -> Vec<Vec<u8>> {
    let (directory, mut question) =
        (tempdir().unwrap(), Question::new(GameKind::Othello4x4.start()));
    (question.empties, question.depth) = (9, 2);
    let mut prover = Prover::open(directory.path(), question).unwrap();
    prover.run(&frugal(), |_| {}).unwrap();

    let small: damello::Variant = "english:board=4x4:rows=1".parse().unwrap();
    let mut question = Question::new(small.start());
    question.nodes = 20;
    let mut other = Prover::open(&directory.path().join("draughts"), question).unwrap();
    other.run(&frugal(), |_| {}).unwrap();
    [prover, other].map(|it| fs::read(it.proof_file()).unwrap()).into()
}

/// No leaf is solved, since one may take any time.
pub fn proof(input: &[u8]) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(file.path(), input).unwrap();
    verify(file.path(), Some(0), &frugal(), |_, _| {}).is_ok()
}
