//! The parts of a driver that read the arguments of a function from declared fields.
//!
//! Every driver defines `fewest_take` and `fewest_number`. Calls of those, parted by semicolons,
//! are spelled alike in every language, and so need no template.

use fewest_task::{Argument, Count, Element, FieldCall, Split, Step, Unit};

use crate::language::definition::FieldDriver;
use crate::template::Placeholders;

/// Where a driver keeps text that belongs to no field. Fields have the positions below it.
const SPARE_FIELD: u8 = u8::MAX;

/// What the placeholders of a driver's `fields` stand for, `@BOARDS@` among them.
pub(super) fn placeholders(driver: &FieldDriver, call: &FieldCall) -> Placeholders {
    let steps: Vec<_> = call.steps.iter().map(statement).collect();
    let arguments = call.arguments.iter().enumerate();
    let arguments: Vec<_> = arguments.map(|(index, one)| argument(driver, index, one)).collect();

    let mut placeholders = Placeholders::default();
    placeholders.set("@HEADER_LINES@", call.header_lines);
    placeholders.set("@BETWEEN_LINES@", call.between_lines);
    placeholders.set("@CLOSING_BYTES@", call.closing_bytes);
    placeholders.set("@STEPS@", steps.join(" "));
    placeholders.set("@BOARD_COUNT@", arguments.len());
    placeholders.set("@BOARDS@", arguments.join(", "));
    placeholders.set("@COUNTED@", 0);
    placeholders
}

/// A call of `fewest_take`, whose second argument is the byte that it counts. No input has a byte
/// 1, so that runs to the end of the line, and 0 stands for any byte.
fn statement(step: &Step) -> String {
    let stop = match step.unit {
        Unit::Byte => 0,
        Unit::RestOfLine => 1,
        Unit::Line => b'\n',
        Unit::Until(byte) => byte,
    };
    format!(
        "fewest_take({}, {stop}, {});",
        step.field.unwrap_or(SPARE_FIELD),
        expression(&step.count)
    )
}

fn expression(count: &Count) -> String {
    let (sign, sides) = match count {
        Count::Number(number) => return format!("({number})"),
        Count::Field(field) => return format!("fewest_number({field})"),
        Count::Sum(sides) => ('+', sides),
        Count::Difference(sides) => ('-', sides),
        Count::Product(sides) => ('*', sides),
    };
    format!("({} {sign} {})", expression(&sides[0]), expression(&sides[1]))
}

/// The driver's expression for the argument at `index`.
fn argument(driver: &FieldDriver, index: usize, argument: &Argument) -> String {
    let letter_of = |split: &Split| match split {
        Split::Lines => 'l',
        Split::Words => 'w',
        Split::Characters => 'c',
    };
    let element = match argument.element {
        Element::Integer => 'i',
        Element::Long => 'l',
        Element::String => 's',
        Element::Character => 'c',
    };
    let mut ty = driver.types.get(&argument.element).cloned().unwrap_or_default();
    for _ in &argument.splits {
        ty = driver.array.replace("@TYPE@", &ty);
    }
    let mut placeholders = Placeholders::default();
    placeholders.set("@INDEX@", index);
    placeholders.set("@FIELD@", argument.field);
    placeholders.set("@SPLITS@", argument.splits.iter().map(letter_of).collect::<String>());
    placeholders.set("@ELEMENT@", element);
    placeholders.set("@TYPE@", ty);
    placeholders.set("@WIDE@", u8::from(argument.is_wide));
    let template = driver.argument.get(argument.splits.len()).or(driver.argument.last());
    placeholders.fill(template.map_or("", String::as_str))
}
