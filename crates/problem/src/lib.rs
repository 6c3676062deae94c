//! `problem.toml`, the files around it, and contest text in and out.

mod definition;
mod diagnostic;
mod folder;
mod identity;
mod model;
mod package;
mod statement;
mod text;
mod units;
mod verdict;

pub use definition::{DEFINITION_FILE, explain_toml, json_schema, with_plain_spaces};
pub use diagnostic::{Diagnostic, Fault, ProblemError, Source, Span, nearest};
pub use folder::{Solution, TestFiles, find_problems, is_id, test_files};
pub use model::{
    Group, Kind, Limits, Pick, Plan, Problem, Programs, Rules, SAMPLE_GROUP, Scoring, Streams,
    Title,
};
pub use package::{Convention, FUNCTION_COMMENT, Package, PackageGroup, open_folder, problems_in};
pub use statement::Statement;
pub use text::{
    Answer, BoardForm, Cases, Input, InputFormat, OutputFormat, Piece, Sequences, Strictness,
    Template, parse_typed,
};
pub use units::{format_bytes, format_duration, parse_bytes, parse_duration};
pub use verdict::Verdict;
