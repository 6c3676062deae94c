//! Reads a table of fields on standard input, and prints the first test that is drawn from it.
//! The benchmarks time this, since `fewest gen` also validates, answers and hashes a test.

use std::error::Error;
use std::io::{Write, read_to_string, stdin, stdout};

use fewest_fields::{Counting, Declaration, Format, Framing, GroupTests, Sampler, Written};
use fewest_task::Cancel;

fn main() -> Result<(), Box<dyn Error>> {
    let fields: Written = toml::from_str(&read_to_string(stdin())?)?;
    let declaration = Declaration::new(&fields, Framing::new(Counting::One, 1));
    let format = Format::declare(&declaration).map_err(|fault| fault.message)?;

    let cancel = Cancel::default();
    let drawn = Sampler::new(&format, &cancel)
        .and_then(|sampler| GroupTests::new(&sampler, 0, Some(1)).next_file())
        .map_err(|error| format!("{error:?}"))?;
    Ok(stdout().write_all(&drawn.ok_or("nothing was drawn")?.input)?)
}
