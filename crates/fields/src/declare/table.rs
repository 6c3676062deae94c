//! The keys of one type's table.

use fewest_files::{Fault, nearest};

use crate::written::{Data, Quoted, Written};

/// A table such as `{ list = "n", of = "1..9" }`.
pub(super) struct Table<'a> {
    pub whole: &'a Written,
    entries: &'a [(Quoted, Written)],
}

/// For each key that names a type, the other keys that may stand beside it.
const KEYS: [(&str, &[&str]); 11] = [
    ("real", &["digits"]),
    ("choice", &[]),
    ("word", &["chars", "marks"]),
    ("grid", &["chars", "marks", "border"]),
    ("either", &[]),
    ("list", &["of", "index", "distinct", "sorted"]),
    ("lines", &["of", "index", "distinct", "sorted"]),
    ("matrix", &["of", "distinct"]),
    (
        "graph",
        &["edges", "weight", "first", "directed", "connected", "acyclic", "loops", "repeats"],
    ),
    ("tree", &["weight", "first", "directed", "max-degree"]),
    ("shuffle", &[]),
];

impl<'a> Table<'a> {
    pub fn new(whole: &'a Written, wanted: &str) -> Result<Self, Fault> {
        Ok(Self { whole, entries: whole.expect_table(wanted)? })
    }

    /// The key that names its type, once the other keys have been checked.
    pub fn kind(&self) -> Result<&'static str, Fault> {
        let Some((kind, others)) = KEYS.iter().find(|(kind, _)| self.get(kind).is_some()) else {
            let kinds = KEYS.map(|(kind, _)| kind);
            let meant = self.entries.first().and_then(|(key, _)| nearest(&key.text, kinds));
            let help = match meant {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!(
                    "a type is a range such as \"1..n\", or has one of the keys `{}`",
                    kinds.join("`, `")
                ),
            };
            return Err(self.whole.fault("no key here names a type").help(help));
        };
        self.allow_only(&[&[*kind], *others].concat())?;
        Ok(kind)
    }

    pub fn allow_only(&self, allowed: &[&str]) -> Result<(), Fault> {
        let Some((key, _)) = self.entries.iter().find(|(key, _)| !allowed.contains(&&*key.text))
        else {
            return Ok(());
        };
        let help = format!("the keys here are `{}`", allowed.join("`, `"));
        Err(key.fault(format!("the key `{}` cannot be used here", key.text)).help(help))
    }

    pub fn get(&self, key: &str) -> Option<&'a Written> {
        self.entries.iter().find(|(name, _)| name.text == key).map(|(_, value)| value)
    }

    /// The value of a key that must be there. `example` is a value that it could have.
    pub fn need(&self, key: &str, example: &str) -> Result<&'a Written, Fault> {
        let missing = || {
            self.whole
                .fault(format!("missing key `{key}`"))
                .help(format!("add `{key} = {example}`"))
        };
        self.get(key).ok_or_else(missing)
    }

    /// The value of a key that is true or false, or else `default`.
    pub fn flag(&self, key: &str, default: bool) -> Result<bool, Fault> {
        match self.get(key) {
            None => Ok(default),
            Some(Written { data: Data::Bool(value), .. }) => Ok(*value),
            Some(other) => Err(other.unexpected("true or false")),
        }
    }

    /// The value of a key that is a whole number within `allowed`, if it is there.
    pub fn number(
        &self,
        key: &str,
        allowed: std::ops::RangeInclusive<i64>,
    ) -> Result<Option<i64>, Fault> {
        match self.get(key) {
            None => Ok(None),
            Some(Written { data: Data::Integer(number), .. }) if allowed.contains(number) => {
                Ok(Some(*number))
            }
            Some(other) => {
                Err(other.fault(format!("expected from {} to {}", allowed.start(), allowed.end())))
            }
        }
    }
}

/// The height and the width in a value such as `["n", "m"]`.
pub(super) fn two_sizes(written: &Written) -> Result<[&Written; 2], Fault> {
    const WANTED: &str = "the numbers of rows and of columns, such as [\"n\", \"m\"]";
    match written.expect_list(WANTED)? {
        [rows, columns] => Ok([rows, columns]),
        _ => Err(written.unexpected(WANTED)),
    }
}
