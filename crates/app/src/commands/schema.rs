//! `schema`: describing `problem.toml` to editors.

use serde::Serialize;

/// A JSON Schema. It is a document of its own, so unlike a report it gets no `format` field.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Schema(serde_json::Value);

/// The JSON Schema of `problem.toml`.
pub fn schema() -> Schema {
    Schema(fewest_problem::json_schema())
}
