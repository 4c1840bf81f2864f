//! Hub's syntax: `verb key=value key="quoted value" flag`.

/// A line taken apart. A flag has the empty value.
pub(crate) struct Fields<'a> {
    pub verb: &'a str,
    pairs: Vec<(&'a str, &'a str)>,
}

impl<'a> Fields<'a> {
    pub fn new(line: &'a str) -> Self {
        let (verb, rest) = split_word(line.trim_start());
        Self { verb, pairs: pairs(rest) }
    }

    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.pairs.iter().find(|(found, _)| found.eq_ignore_ascii_case(key)).map(|pair| pair.1)
    }
}

/// A quotation that is not closed runs to the end.
pub(super) fn pairs(mut text: &str) -> Vec<(&str, &str)> {
    let mut pairs = Vec::new();
    loop {
        text = text.trim_start();
        if text.is_empty() {
            return pairs;
        }
        let end = text.find(|c: char| c == '=' || c.is_whitespace()).unwrap_or(text.len());
        let (key, rest) = text.split_at(end);
        let value;
        (value, text) = match (rest.strip_prefix("=\""), rest.strip_prefix('=')) {
            (Some(quoted), _) => quoted.split_once('"').unwrap_or((quoted, "")),
            (None, Some(bare)) => split_word(bare),
            (None, None) => ("", rest),
        };
        pairs.push((key, value));
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}
