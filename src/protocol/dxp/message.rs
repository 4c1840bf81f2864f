//! DXP's messages: a letter, then fields of fixed width.

use std::fmt;

use crate::game::{Side, quote};

pub(super) const VERSION: u16 = 1;
/// The most characters in a message.
pub(super) const LONGEST: usize = 127;
const NAME_WIDTH: usize = 32;

pub(super) const ACCEPTED: u16 = 0;
pub(super) const WRONG_VERSION: u16 = 1;
pub(super) const DECLINED: u16 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Request(Request),
    Answer {
        name: String,
        code: u16,
    },
    /// The first square, the last, and those of the captured pieces.
    Move {
        seconds: u16,
        squares: Vec<u16>,
    },
    End {
        verdict: Verdict,
        last: bool,
    },
    Chat(String),
    TakeBack {
        number: u16,
        side: Side,
    },
    TakeBackAnswer {
        code: u16,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub version: u16,
    pub name: String,
    pub follower: Side,
    /// The time for `moves` moves, or for the game if that is 0.
    pub minutes: u16,
    pub moves: u16,
    /// The side to move and the squares, unless the game starts as usual.
    pub position: Option<String>,
}

/// The result as the sender sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Unknown,
    Loss,
    Draw,
    Win,
}

impl Verdict {
    pub fn for_receiver(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Win => Self::Loss,
            other => other,
        }
    }
}

/// The fields that are not read yet.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    fn text(&mut self, what: &str, width: usize) -> Result<&'a str, String> {
        let (field, rest) =
            self.0.split_at_checked(width).ok_or_else(|| format!("{what} is cut short"))?;
        self.0 = rest;
        Ok(field)
    }

    fn number(&mut self, what: &str, width: usize) -> Result<u16, String> {
        let field = self.text(what, width)?;
        field.trim_start().parse().map_err(|_| format!("{what} cannot be {}", quote(field)))
    }

    fn name(&mut self) -> Result<String, String> {
        Ok(self.text("the name", NAME_WIDTH)?.trim().to_owned())
    }

    fn choice<T: Copy>(&mut self, what: &str, choices: &[(&str, T)]) -> Result<T, String> {
        let field = self.text(what, 1)?;
        let found = choices.iter().find(|choice| choice.0 == field);
        found.map(|choice| choice.1).ok_or_else(|| format!("{what} cannot be {}", quote(field)))
    }

    fn side(&mut self) -> Result<Side, String> {
        self.choice("the colour", &[("W", Side::White), ("Z", Side::Black)])
    }

    fn request(&mut self) -> Result<Request, String> {
        Ok(Request {
            version: self.number("the version", 2)?,
            name: self.name()?,
            follower: self.side()?,
            minutes: self.number("the time", 3)?,
            moves: self.number("the number of moves", 3)?,
            position: match self.choice("the kind of start", &[("A", false), ("B", true)])? {
                true => Some(self.text("the position", 51)?.to_owned()),
                false => None,
            },
        })
    }

    fn mv(&mut self) -> Result<Message, String> {
        let seconds = self.number("the time", 4)?;
        let mut squares = vec![self.number("a square", 2)?, self.number("a square", 2)?];
        for _ in 0..self.number("the number of captures", 2)? {
            squares.push(self.number("a captured square", 2)?);
        }
        Ok(Message::Move { seconds, squares })
    }

    fn message(&mut self) -> Result<Message, String> {
        use Verdict::{Draw, Loss, Unknown, Win};
        let message = match self.text("the type", 1)? {
            "R" => Message::Request(self.request()?),
            "A" => Message::Answer { name: self.name()?, code: self.number("the code", 1)? },
            "M" => self.mv()?,
            "E" => Message::End {
                verdict: self.choice(
                    "the reason",
                    &[("0", Unknown), ("1", Loss), ("2", Draw), ("3", Win)],
                )?,
                last: self.choice("the stop code", &[("0", false), ("1", true)])?,
            },
            "C" => return Ok(Message::Chat(self.0.to_owned())),
            "B" => {
                Message::TakeBack { number: self.number("the move number", 3)?, side: self.side()? }
            }
            "K" => Message::TakeBackAnswer { code: self.number("the code", 1)? },
            _ => return Err("its type is unknown".to_owned()),
        };
        if self.0.trim().is_empty() { Ok(message) } else { Err("it is too long".to_owned()) }
    }
}

impl Message {
    /// Reads a message without its NUL.
    pub fn parse(text: &str) -> Result<Self, String> {
        Fields(text).message().map_err(|cause| format!("bad message {}: {cause}", quote(text)))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colour = |side: &Side| if *side == Side::White { 'W' } else { 'Z' };
        match self {
            Self::Request(Request { version, name, follower, minutes, moves, position }) => {
                let (follower, start) =
                    (colour(follower), if position.is_some() { 'B' } else { 'A' });
                write!(
                    f,
                    "R{version:02}{name:NAME_WIDTH$}{follower}{minutes:03}{moves:03}{start}"
                )?;
                f.write_str(position.as_deref().unwrap_or_default())
            }
            Self::Answer { name, code } => write!(f, "A{name:NAME_WIDTH$}{code}"),
            Self::Move { seconds, squares } => {
                let (ends, captured) = squares.split_at(2);
                write!(f, "M{seconds:04}{:02}{:02}{:02}", ends[0], ends[1], captured.len())?;
                captured.iter().try_for_each(|square| write!(f, "{square:02}"))
            }
            Self::End { verdict, last } => write!(f, "E{}{}", *verdict as u8, u8::from(*last)),
            Self::Chat(text) => write!(f, "C{text:.*}", LONGEST - 1),
            Self::TakeBack { number, side } => write!(f, "B{number:03}{}", colour(side)),
            Self::TakeBackAnswer { code } => write!(f, "K{code}"),
        }
    }
}
