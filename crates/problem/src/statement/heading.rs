//! The line under a statement's title.

use fewest_task::{format_bytes, format_duration};

use crate::model::Problem;

/// The labels of the time limit, the memory limit, the input file and the output file.
const ENGLISH: [&str; 4] = ["Time limit: ", "Memory limit: ", "Input file: ", "Output file: "];
const CHINESE: [&str; 4] = ["时间限制：", "内存限制：", "输入文件：", "输出文件："];

impl Problem {
    /// The limits and any named files, on one line. `quote` sets the name of each file.
    pub fn describe_limits(&self, language: &str, quote: impl Fn(&str) -> String) -> String {
        let labels = if language.starts_with("zh") { CHINESE } else { ENGLISH };
        let values = [
            Some(format_duration(self.limits.time)),
            Some(format_bytes(self.limits.memory)),
            self.streams.input.as_deref().map(&quote),
            self.streams.output.as_deref().map(&quote),
        ];
        let facts = labels
            .into_iter()
            .zip(values)
            .filter_map(|(label, value)| Some(format!("{label}{}", value?)));
        facts.collect::<Vec<_>>().join(" · ")
    }
}
