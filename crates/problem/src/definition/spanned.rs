//! Values of the definition that remember where they are written.

use std::borrow::Cow;
use std::ops::Deref;

use fewest_files::{Fault, Span};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

/// A value with its place in the file. It dereferences to the value, and has the value's schema.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(transparent)]
pub(super) struct Spanned<T>(toml::Spanned<T>);

impl<T> Spanned<T> {
    pub(super) fn value(&self) -> &T {
        self.0.get_ref()
    }

    pub(super) fn span(&self) -> Span {
        self.0.span()
    }

    /// A fault that points at this value.
    pub(super) fn fault(&self, message: impl ToString) -> Fault {
        Fault::new(self.span(), message.to_string())
    }
}

/// Where the value of an optional key is written, if it is.
pub(super) fn span_of<T>(key: &Option<Spanned<T>>) -> Option<Span> {
    key.as_ref().map(Spanned::span)
}

/// A copy of the value of an optional key, if it is written.
pub(super) fn value_of<T: Clone>(key: &Option<Spanned<T>>) -> Option<T> {
    key.as_deref().cloned()
}

impl<T> Deref for Spanned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.value()
    }
}

impl<T: JsonSchema> JsonSchema for Spanned<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}
