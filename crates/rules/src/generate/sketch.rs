//! A test before it is written: what it is for, and the recipe that makes its input.

use fewest_fields::Format;
use fewest_files::hash;

use crate::hunt::{Finding, Lineage, Root, Specimen};

/// One test. It holds no case, so that a large set is never all in memory.
#[derive(Clone)]
pub(super) struct Sketch {
    pub purpose: String,
    pub recipe: Vec<Lineage>,
    /// What is known of each case. It is empty for a test that is made again from a manifest.
    pub findings: Vec<Finding>,
    /// How many mistakes it is there to expose.
    pub mistakes: usize,
    /// The size and the hash of its input.
    pub bytes: usize,
    pub hash: String,
}

impl Sketch {
    /// The test of as many of the first `cases` as keep the format's totals together, with its input.
    pub fn new(format: &Format, cases: &[&Specimen], purpose: String) -> (Self, Vec<u8>) {
        let write = |cases: &[&Specimen]| format.write(cases.iter().map(|specimen| &specimen.case));
        let (count, input) =
            format.write_fitting(&cases.iter().map(|specimen| &specimen.case).collect::<Vec<_>>());
        let cases = &cases[..count];
        let as_text =
            |input: &[u8]| Lineage::new(Root::Text(String::from_utf8_lossy(input).into_owned()));
        let mut recipe: Vec<Lineage> = Vec::new();
        for run in cases.chunk_by(|left, right| left.lineage.is_none() && right.lineage.is_none()) {
            let next = run[0].lineage.clone().unwrap_or_else(|| as_text(&write(run)));
            match (recipe.last_mut(), &next.root) {
                (
                    Some(Lineage { root: Root::Drawn(ticket, _, end), steps }),
                    Root::Drawn(next_ticket, first, next_end),
                ) if ticket == next_ticket
                    && end == first
                    && steps.is_empty()
                    && next.steps.is_empty() =>
                {
                    *end = *next_end;
                }
                _ => recipe.push(next),
            }
        }
        if input.len() < text_of(&recipe).len() {
            recipe = vec![as_text(&input)];
        }
        let findings = cases.iter().map(|specimen| specimen.finding.clone()).collect();
        (
            Self { purpose, recipe, findings, mistakes: 0, bytes: input.len(), hash: hash(&input) },
            input,
        )
    }

    /// The test that a manifest records with this recipe, unless that cannot be read.
    pub fn recorded(purpose: &str, recipe: &str) -> Option<Self> {
        let recipe = serde_json::from_str(recipe).ok()?;
        Some(Self {
            purpose: purpose.to_owned(),
            recipe,
            findings: Vec::new(),
            mistakes: 0,
            bytes: 0,
            hash: String::new(),
        })
    }

    pub fn greatest_distance(&self) -> Option<u64> {
        self.findings.iter().filter_map(|finding| finding.distance()?).max()
    }

    /// Whether most of its cases have no solution.
    pub fn is_unsolvable(&self) -> bool {
        2 * self.findings.iter().filter(|finding| matches!(finding, Finding::NoSolution)).count()
            > self.findings.len()
    }
}

/// A recipe as a manifest holds it.
pub(super) fn text_of(recipe: &[Lineage]) -> String {
    serde_json::json!(recipe).to_string()
}
