//! Reading the TOML, and putting its errors in a setter's words.

use fewest_files::explain_toml;

use super::raw::{At, Definition};
use crate::Fault;

const FORMAT: i64 = 1;

pub fn parse(text: &str) -> Result<Definition, Fault> {
    #[derive(serde::Deserialize)]
    struct Version {
        format: Option<At<i64>>,
    }
    let version: Version = toml::from_str(text).map_err(|error| explain_toml(&error, text))?;
    if let Some(format) = version.format.filter(|format| **format != FORMAT) {
        let message = format!("this fewest reads format {FORMAT}, not {}", *format);
        return Err(format.fault(message).help("upgrade fewest, or correct the number"));
    }
    toml::from_str(text).map_err(|error| explain_toml(&error, text))
}
