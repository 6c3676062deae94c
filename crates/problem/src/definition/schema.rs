//! The JSON Schema of `problem.toml`.

use schemars::generate::SchemaSettings;
use serde_json::Value;

use crate::definition::raw::Definition;

/// A JSON Schema for `problem.toml`, for editors.
pub fn json_schema() -> Value {
    let generator = SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<Definition>().to_value();
    forbid_null(&mut schema);
    schema
}

/// Removes null from every list of types and of alternatives. TOML has no null, so an optional key
/// is simply one that may be left out.
fn forbid_null(schema: &mut Value) {
    match schema {
        Value::Array(items) => {
            items.retain(|item| item != "null" && item["type"] != "null");
            items.iter_mut().for_each(forbid_null);
        }
        Value::Object(fields) => fields.values_mut().for_each(forbid_null),
        _ => {}
    }
}
