//! The file of one table. `docs/tablebases.md` gives the format.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::ops::Range;
use std::path::Path;

use bytemuck::{Pod, Zeroable};
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, CrcReader, CrcWriter};
use memmap2::Mmap;

use super::index::Index;
use super::{Entry, Material, Verdict};
use crate::game::GameKind;
use crate::storage::{Draft, write_whole};

const MAGIC: [u8; 8] = *b"DAMELLOT";
const VERSION: u32 = 1;

/// The verdicts of so many positions, at two bits each, make a block. Equal blocks are stored once.
const BLOCK: usize = 128;
type Block = [u8; BLOCK / 4];
/// The entries of so many positions are deflated together.
const PAGE: usize = 1 << 15;

/// Why a file was refused.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a Damello endgame database")]
    Foreign,
    #[error("its format is version {0}, and this program reads version {VERSION}")]
    Version(u32),
    #[error("it is damaged")]
    Damaged,
    #[error("it holds {found}, not {wanted}")]
    Other { found: String, wanted: String },
}

/// The positions of a table by their verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable, serde::Serialize)]
#[repr(C)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Counts {
    pub win: u64,
    pub draw: u64,
    pub loss: u64,
    /// The most plies to conversion of any win.
    pub longest: u64,
}

impl Counts {
    pub(super) fn add(&mut self, entry: Entry) {
        match entry.verdict() {
            Verdict::Win => {
                (self.win, self.longest) = (self.win + 1, self.longest.max(entry.plies().into()))
            }
            Verdict::Draw => self.draw += 1,
            Verdict::Loss => self.loss += 1,
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: u32,
    /// How many different blocks there are.
    blocks: u32,
    /// The game and the material, padded with spaces.
    title: [u8; 32],
    counts: Counts,
}

fn title(game: GameKind, material: Material) -> String {
    format!("{game} {material}")
}

/// A table, read from the disk as it is needed.
pub(super) struct Table {
    pub index: Index,
    pub counts: Counts,
    bytes: Mmap,
    page_ends: Range<usize>,
    block_numbers: Range<usize>,
    blocks: Range<usize>,
}

impl Table {
    /// Checks the whole file before any of it is used.
    pub fn open(
        path: &Path,
        game: GameKind,
        material: Material,
        index: Index,
    ) -> Result<Self, Fault> {
        let file = File::open(path)?;
        let header = checked_header(&file)?;
        let found = String::from_utf8_lossy(&header.title).trim_end().to_owned();
        if !header.title.iter().all(|byte| (b' '..=b'~').contains(byte)) {
            return Err(Fault::Damaged);
        } else if found != title(game, material) {
            return Err(Fault::Other { found, wanted: title(game, material) });
        }
        // SAFETY: a table is never changed in place; a new one takes over its name in one step.
        #[allow(unsafe_code)]
        let bytes = unsafe { Mmap::map(&file) }?;
        let after = |before: usize, length: usize| before..before + length;
        let page_ends = after(size_of::<Header>(), index.len().div_ceil(PAGE) * size_of::<u64>());
        let block_numbers = after(page_ends.end, index.len().div_ceil(BLOCK) * size_of::<u32>());
        let blocks = after(block_numbers.end, header.blocks as usize * size_of::<Block>());
        let table = Self { index, counts: header.counts, bytes, page_ends, block_numbers, blocks };
        let fits = table.blocks.end <= table.bytes.len()
            && table
                .section::<u32>(&table.block_numbers)
                .iter()
                .all(|&block| block < header.blocks);
        if fits { Ok(table) } else { Err(Fault::Damaged) }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.len() as u64
    }

    fn section<T: Pod>(&self, range: &Range<usize>) -> &[T] {
        bytemuck::cast_slice(&self.bytes[range.clone()])
    }

    pub fn verdict(&self, number: usize) -> Verdict {
        let block = self.section::<u32>(&self.block_numbers)[number / BLOCK];
        let byte = self.section::<Block>(&self.blocks)[block as usize][number % BLOCK / 4];
        Verdict::ALL[usize::from(byte >> (2 * (number % 4)) & 3).min(2)]
    }

    /// Much slower than [`Self::verdict`], since a whole page is unpacked.
    pub fn entry(&self, number: usize) -> Option<Entry> {
        self.page(number / PAGE)?.get(number % PAGE).copied().map(Entry)
    }

    /// Every entry, by number.
    pub fn entries(&self) -> Option<Vec<u8>> {
        let mut entries = Vec::with_capacity(self.index.len());
        for page in 0..self.index.len().div_ceil(PAGE) {
            entries.extend(self.page(page)?);
        }
        (entries.len() == self.index.len()).then_some(entries)
    }

    fn page(&self, page: usize) -> Option<Vec<u8>> {
        let ends = self.section::<u64>(&self.page_ends);
        let start = page.checked_sub(1).map_or(0, |before| ends[before]);
        let packed = self.bytes[self.blocks.end..].get(start as usize..ends[page] as usize)?;
        let mut entries = Vec::with_capacity(PAGE);
        DeflateDecoder::new(packed).take(PAGE as u64).read_to_end(&mut entries).ok()?;
        Some(entries)
    }
}

/// The file is read, not mapped, so that checking it takes no memory.
fn checked_header(file: &File) -> Result<Header, Fault> {
    let covered = file.metadata()?.len().saturating_sub(size_of::<u32>() as u64);
    let mut body = CrcReader::new(BufReader::with_capacity(1 << 16, file).take(covered));
    let mut header = Header::zeroed();
    let whole = body.read_exact(bytemuck::bytes_of_mut(&mut header)).is_ok();
    match header {
        Header { magic: MAGIC, version: VERSION, .. } if whole => {}
        Header { magic: MAGIC, version, .. } if whole => return Err(Fault::Version(version)),
        Header { magic: MAGIC, .. } => return Err(Fault::Damaged),
        _ => return Err(Fault::Foreign),
    }
    io::copy(&mut body, &mut io::sink())?;
    let (sum, mut stored) = (body.crc().sum(), [0; size_of::<u32>()]);
    body.into_inner().into_inner().read_exact(&mut stored)?;
    if sum == u32::from_le_bytes(stored) { Ok(header) } else { Err(Fault::Damaged) }
}

/// Writes a table whole or not at all. `entries` has `None` for each number that is not used.
pub(super) fn write(
    path: &Path,
    game: GameKind,
    material: Material,
    mut entries: impl Iterator<Item = Option<Entry>>,
) -> io::Result<()> {
    let (mut counts, mut page_ends, mut pages) = (Counts::default(), Vec::<u64>::new(), Vec::new());
    let (mut known, mut blocks, mut block_numbers) =
        (HashMap::new(), Vec::<Block>::new(), Vec::new());
    loop {
        let page: Vec<u8> = (&mut entries)
            .take(PAGE)
            .map(|entry| entry.inspect(|&entry| counts.add(entry)).unwrap_or(Entry::DRAW).0)
            .collect();
        if page.is_empty() {
            break;
        }
        for block in page.chunks(BLOCK).map(pack) {
            block_numbers.push(*known.entry(block).or_insert_with(|| {
                blocks.push(block);
                blocks.len() as u32 - 1
            }));
        }
        let mut encoder = DeflateEncoder::new(&mut pages, Compression::new(4));
        encoder.write_all(&page)?;
        page_ends.push(encoder.finish()?.len() as u64);
    }

    let mut header = Header {
        magic: MAGIC,
        version: VERSION,
        blocks: blocks.len() as u32,
        title: [b' '; 32],
        counts,
    };
    write!(&mut header.title[..], "{}", title(game, material))?;
    let sections: [&[u8]; 5] = [
        bytemuck::bytes_of(&header),
        bytemuck::cast_slice(&page_ends),
        bytemuck::cast_slice(&block_numbers),
        blocks.as_flattened(),
        &pages,
    ];
    Draft::remove_abandoned(path)?;
    write_whole(path, |file| {
        let mut body = CrcWriter::new(file);
        sections.iter().try_for_each(|section| body.write_all(section))?;
        let sum = body.crc().sum();
        body.into_inner().write_all(&sum.to_le_bytes())
    })
}

fn pack(entries: &[u8]) -> Block {
    let mut block = Block::zeroed();
    for (number, &entry) in entries.iter().enumerate() {
        block[number / 4] |= (Entry(entry).verdict() as u8) << (2 * (number % 4));
    }
    block
}
