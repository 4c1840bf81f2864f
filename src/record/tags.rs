//! The tags of a game, under their PDN names.

/// The standard tags, each with the names that files in other languages give it.
const STANDARD: [(&str, &[&str]); 11] = [
    ("Event", &["dati", "evento", "torneo", "toernooi", "tournoi", "turnier", "turnaj", "турнир"]),
    ("Site", &["luogo", "lugar", "local", "plaats", "lieu", "ort", "misto", "místo", "место"]),
    ("Date", &["anno", "data", "fecha", "datum", "дата"]),
    ("Round", &["turno", "ronda", "rodada", "ronde", "runde", "runda", "kolo", "тур"]),
    (
        "White",
        &[
            "bianco",
            "blancas",
            "brancas",
            "wit",
            "blanc",
            "blancs",
            "weiss",
            "weiß",
            "bily",
            "bílý",
            "białe",
            "белые",
        ],
    ),
    (
        "Black",
        &[
            "nero",
            "negras",
            "pretas",
            "zwart",
            "noir",
            "noirs",
            "schwarz",
            "cerny",
            "černý",
            "czarne",
            "черные",
            "чёрные",
        ],
    ),
    (
        "Result",
        &[
            "risultato",
            "resultado",
            "uitslag",
            "resultaat",
            "resultat",
            "résultat",
            "ergebnis",
            "vysledek",
            "výsledek",
            "wynik",
            "результат",
        ],
    ),
    ("Opening", &["apertura", "abertura", "ouverture", "eröffnung", "дебют"]),
    ("GameType", &[]),
    ("FEN", &[]),
    ("Variant", &[]),
];

/// Names and values, in the order of the file. A name is found in any case, and a standard one
/// in other languages too.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<Tag>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Tag {
    name: String,
    /// The standard name, if the tag has one.
    meaning: Option<&'static str>,
    value: String,
}

impl Tag {
    fn standard_name(&self) -> &str {
        self.meaning.unwrap_or(&self.name)
    }

    fn is(&self, name: &str) -> bool {
        self.standard_name().eq_ignore_ascii_case(name)
    }
}

impl Tags {
    /// The value of a tag, unless it is missing or empty.
    pub fn get(&self, name: &str) -> Option<&str> {
        let mut values = self.0.iter().filter(|tag| tag.is(name)).map(|tag| tag.value.trim());
        values.find(|value| !value.is_empty())
    }

    /// Replaces the value of a tag, or adds the tag.
    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        match self.0.iter_mut().find(|tag| tag.is(name)) {
            Some(tag) => tag.value = value.into(),
            None => self.push(name, value),
        }
    }

    /// Adds a tag, whether or not there is one of that name.
    pub(super) fn push(&mut self, name: &str, value: impl Into<String>) {
        let standard = STANDARD.iter().map(|tag| tag.0).find(|tag| tag.eq_ignore_ascii_case(name));
        let meaning = standard.or_else(|| {
            let name = name.to_lowercase();
            Some(STANDARD.iter().find(|(_, foreign)| foreign.contains(&name.as_str()))?.0)
        });
        self.0.push(Tag {
            name: standard.unwrap_or(name).to_owned(),
            meaning,
            value: value.into(),
        });
    }

    /// Each name as the file had it, and its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    /// The tags under their standard names, without those that give the rules and the position.
    pub fn descriptive(&self) -> impl Iterator<Item = (&str, &str)> {
        let structural =
            |tag: &Tag| ["GameType", "Variant", "FEN", "SetUp"].iter().any(|n| tag.is(n));
        let tags = self.0.iter().filter(move |tag| !structural(tag));
        tags.map(|tag| (tag.standard_name(), tag.value.as_str()))
    }
}
