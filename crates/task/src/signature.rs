//! The function that a solution may define in place of a main program, as on LeetCode.

use serde::{Deserialize, Serialize};

use crate::field_call::FieldCall;

/// A function's name and parameters. The judge wraps such a function in a driver, which reads
/// each case, calls it, and prints the number that it returns.
///
/// Its JSON is stored in exported packages and sent to workers, so its keys must not change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    name: String,
    #[serde(flatten)]
    parameters: Parameters,
}

/// What a function takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Parameters {
    /// The boards of a tile puzzle.
    Grids(Grids),
    /// Some of a problem's declared fields.
    Fields {
        /// Which those are, and how they are read.
        fields: FieldCall,
    },
}

/// Parameters that are all grids of whole numbers, and how the input spells them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grids {
    /// The height of each grid.
    pub rows: usize,
    /// The width of each grid.
    pub columns: usize,
    /// How many grids one call takes. The stored form calls this `boards`.
    #[serde(rename = "boards")]
    pub per_case: usize,
    /// Whether the input begins with the number of cases.
    pub is_counted: bool,
    /// Whether each cell is one digit, with no spaces between them.
    pub is_packed: bool,
}

impl Grids {
    /// Grids that are written with spaces, in an input that does not count its cases.
    pub fn new(rows: usize, columns: usize, per_case: usize) -> Self {
        Self { rows, columns, per_case, is_counted: false, is_packed: false }
    }
}

impl Signature {
    /// A function that takes grids.
    pub fn new(name: impl Into<String>, grids: Grids) -> Self {
        Self { name: name.into(), parameters: Parameters::Grids(grids) }
    }

    /// A function that takes declared fields.
    pub fn of_fields(name: impl Into<String>, fields: FieldCall) -> Self {
        Self { name: name.into(), parameters: Parameters::Fields { fields } }
    }

    /// The function's name, as the definition spells it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The function's parameters.
    pub fn parameters(&self) -> &Parameters {
        &self.parameters
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_form_does_not_change() {
        let stored =
            r#"{"name":"f","rows":2,"columns":3,"boards":1,"is_counted":false,"is_packed":false}"#;
        let signature = Signature::new("f", Grids::new(2, 3, 1));
        assert_eq!(serde_json::to_string(&signature).unwrap(), stored);
        assert_eq!(serde_json::from_str::<Signature>(stored).unwrap(), signature);
    }
}
