//! How a case was made, in a form that makes it again without any search.

use fewest_fields::{Case, Made, Scale, Ticket};
use fewest_script::Value;
use fewest_task::{OracleError, text_of};
use serde::{Deserialize, Serialize};

use super::Hunt;

/// A changed case with no more values than this is recorded as text.
const MAX_WRITTEN_WEIGHT: u64 = 256;
/// One step takes about as much room as this many values, and no more steps than this are kept.
const STEP_WEIGHT: u64 = 4;
const MAX_STEPS: u64 = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lineage {
    pub root: Root,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

/// Where cases first came from. The numbers name streams of choices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Root {
    /// The cases of this input.
    Text(String),
    /// Those of a drawn file, from the first of these positions up to the second.
    Drawn(Ticket, usize, usize),
    Built(Scale, u64),
    /// The case of this input, made to fit the group.
    Adopted(String, u64),
}

/// One change of a case, with the number of its stream and the numbers of a state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Step {
    Change(u64, Vec<i64>),
    End(u64, Vec<i64>),
    /// The field in this slot is given a state.
    Fill(usize, State),
}

/// The value of a state, as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum State {
    Number(i64),
    Text(String),
    Parts(Vec<State>),
}

impl State {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Int(number) => Self::Number(*number),
            Value::Str(text) => Self::Text(text.to_string()),
            other => Self::Parts(other.as_items().iter().map(Self::of).collect()),
        }
    }

    fn value(&self) -> Value {
        match self {
            Self::Number(number) => Value::Int(*number),
            Self::Text(text) => Value::text(text),
            Self::Parts(parts) => Value::sequence(parts.iter().map(Self::value)),
        }
    }
}

impl Lineage {
    pub fn new(root: Root) -> Self {
        Self { root, steps: Vec::new() }
    }
}

impl Hunt<'_> {
    /// The lineage of `child`, which `step` has made of `parent`, unless its text would be shorter.
    pub(super) fn lineage_of(
        &self,
        child: &Case,
        (parent, earlier): (&Case, Option<&Lineage>),
        step: Step,
    ) -> Option<Lineage> {
        let weight = Some(child.weight()).filter(|&weight| weight > MAX_WRITTEN_WEIGHT)?;
        let mut lineage = match earlier {
            Some(earlier)
                if (earlier.steps.len() as u64) < (weight / STEP_WEIGHT).min(MAX_STEPS) =>
            {
                earlier.clone()
            }
            _ if weight > 2 * parent.weight() => {
                Lineage::new(Root::Text(text_of(self.picker.format.write([parent]))))
            }
            _ => return None,
        };
        lineage.steps.push(step);
        Some(lineage)
    }

    pub(super) fn take_step(&self, case: &Case, step: &Step) -> Made {
        let random = |number: &u64| self.random("step", *number);
        match step {
            Step::Change(number, clue) => self.sampler.change(case, clue, &mut random(number)),
            Step::End(number, state) => self.sampler.move_end(case, state, &mut random(number)),
            Step::Fill(slot, state) => self.sampler.fill(case, *slot, &state.value()),
        }
    }

    /// The case of a root that is built or adopted.
    pub(super) fn make_root(&self, root: &Root) -> Result<Option<Made>, OracleError> {
        Ok(match root {
            Root::Built(scale, number) => {
                let built = self.sampler.build(*scale, &mut self.random("build", *number));
                Some(built.map_err(|error| self.picker.explain(error))?)
            }
            Root::Adopted(text, number) => {
                let case = self.picker.engine.cases(text.as_bytes())?.pop();
                case.map(|case| self.sampler.adopt(&case, &mut self.random("adopt", *number)))
            }
            Root::Text(_) | Root::Drawn(..) => None,
        })
    }

    /// The cases that these lineages give. It is `None` if one leads nowhere, as a stale one may.
    pub fn make_again(&self, lineages: &[Lineage]) -> Result<Option<Vec<Case>>, OracleError> {
        let engine = self.picker.engine;
        let mut drawn_files: Vec<(Ticket, Vec<Case>)> = Vec::new();
        let mut all = Vec::new();
        for lineage in lineages {
            let cases = match &lineage.root {
                Root::Text(text) => engine.cases(text.as_bytes()).ok(),
                Root::Drawn(ticket, first, end) => {
                    if drawn_files.iter().all(|(known, _)| known != ticket) {
                        let drawn = self.sampler.draw_again(self.seed, *ticket);
                        let drawn = drawn.map_err(|error| self.picker.explain(error))?;
                        let cases = drawn.map(|drawn| engine.cases(&drawn.input)).transpose()?;
                        drawn_files.push((*ticket, cases.unwrap_or_default()));
                    }
                    let file = drawn_files.iter().find(|(known, _)| known == ticket);
                    file.and_then(|(_, cases)| cases.get(*first..*end)).map(<[Case]>::to_vec)
                }
                root => self.make_root(root)?.and_then(|made| made.case).map(|case| vec![case]),
            };
            let Some(cases) = cases else { return Ok(None) };
            for case in cases {
                engine.context.cancel().check()?;
                let changed = lineage
                    .steps
                    .iter()
                    .try_fold(case, |case, step| self.take_step(&case, step).case);
                let Some(changed) = changed else { return Ok(None) };
                all.push(changed);
            }
        }
        Ok(Some(all))
    }
}
