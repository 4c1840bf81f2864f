//! A moving window on a text of any length, for the readers of every format.

use std::io;

use super::decode::Decoder;

/// The longest line of a list, and the longest comment or value, in bytes.
pub(super) const MAX_TOKEN: usize = 1 << 20;

/// The most text that one game may have, in bytes.
const MAX_GAME_TEXT: usize = 8 << 20;

pub(super) struct Scanner<'a> {
    /// `None` once everything has been read.
    decoder: Option<Decoder<'a>>,
    window: String,
    position: usize,
    /// How much has been dropped before the window.
    dropped: usize,
    line: usize,
    /// A failure to read ends the text, and is kept here.
    pub error: Option<io::Error>,
}

impl<'a> Scanner<'a> {
    pub fn new(decoder: Decoder<'a>) -> Self {
        let window = String::new();
        Self { decoder: Some(decoder), window, position: 0, dropped: 0, line: 1, error: None }
    }

    pub fn of_text(text: &'a str) -> Self {
        Self::new(Decoder::new(Vec::new(), text.as_bytes()))
    }

    /// The number of the current line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The bytes of text passed so far.
    pub fn offset(&self) -> usize {
        self.dropped + self.position
    }

    /// Refuses a game that began at this offset if it has grown too large.
    pub fn check_size(&self, start: usize) -> Result<(), &'static str> {
        match self.offset() - start > MAX_GAME_TEXT {
            true => Err("the game is larger than the limit of 8 MiB"),
            false => Ok(()),
        }
    }

    /// The text ahead that has been read already.
    #[inline]
    pub fn rest(&self) -> &str {
        &self.window[self.position..]
    }

    /// The text ahead: at least this many bytes of it, or all that is left.
    #[inline]
    pub fn ahead(&mut self, bytes: usize) -> &str {
        while self.window.len() - self.position < bytes && self.read_more() {}
        self.rest()
    }

    #[inline]
    pub fn peek(&mut self) -> Option<char> {
        self.ahead(1).chars().next()
    }

    /// How far ahead `wanted` next stands, looking from `from` for at most [`MAX_TOKEN`] bytes.
    /// The error tells how far the search went.
    pub fn find(&mut self, from: usize, wanted: char) -> Result<usize, usize> {
        let mut searched = from;
        loop {
            let found = self.rest()[searched..].find(wanted).map(|index| searched + index);
            searched = found.unwrap_or(self.rest().len());
            if searched - from > MAX_TOKEN {
                return Err(searched);
            } else if found.is_some() {
                return Ok(searched);
            } else if !self.read_more() {
                return Err(searched);
            }
        }
    }

    /// Passes over this many bytes of [`rest`](Self::rest).
    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        let passed = &self.window.as_bytes()[self.position..self.position + bytes];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.position += bytes;
    }

    #[inline]
    pub fn skip_while(&mut self, unwanted: impl Fn(char) -> bool) {
        while let Some(next) = self.peek().filter(|&next| unwanted(next)) {
            self.line += usize::from(next == '\n');
            self.position += next.len_utf8();
        }
    }

    #[inline]
    pub fn skip_space(&mut self) {
        self.skip_while(char::is_whitespace);
    }

    #[cold]
    fn read_more(&mut self) -> bool {
        let Some(decoder) = &mut self.decoder else { return false };
        self.window.drain(..self.position);
        self.dropped += std::mem::take(&mut self.position);
        match decoder.read(&mut self.window) {
            Ok(true) => {}
            Ok(false) => self.decoder = None,
            Err(error) => (self.decoder, self.error) = (None, Some(error)),
        }
        true
    }
}
