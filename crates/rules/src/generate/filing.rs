//! Putting hunted cases into files, each with the words that say what it is for.

use std::sync::Arc;

use fewest_files::{counted, grouped};
use fewest_problem::Group;
use fewest_task::OracleError;

use super::IsValid;
use super::sketch::Sketch;
use crate::hunt::{Covering, Finding, Picker, Specimen};
use crate::mistakes::Mistake;

/// How many cases are kept for an aim beyond those that its files hold, in case a validator rejects some.
pub(super) const SPARE_CASES: usize = 4;
/// A file gets no more cases past this many values.
const COMFORTABLE_WEIGHT: u64 = 600_000;
/// A climb leaves nothing of the shape of a case with no more values than this.
const MAX_SHAPELESS_WEIGHT: u64 = 300;
/// How many of the mistakes that a test exposes its purpose names.
const NAMED_MISTAKES: usize = 3;

/// The hunted files of a group.
#[derive(Default)]
pub(super) struct Hunted {
    /// The one with the greatest answer. Its purpose has only the details, since a drawn file may
    /// have a greater answer still.
    pub deepest: Option<Sketch>,
    /// The others that come before all drawn files where there is not room for all, the most
    /// important first.
    pub essential: Vec<Sketch>,
    /// Those that share the room with the drawn files.
    pub further: Vec<Sketch>,
    /// How many the setter's validator has rejected.
    pub rejected: usize,
}

/// Hunted cases on their way into files.
pub(super) struct Filing<'f> {
    pub picker: &'f Picker<'f>,
    pub group: &'f Group,
    pub is_valid: IsValid<'f>,
    /// The cases that make up the number, where a group states how many each file has.
    pub fillers: &'f [Arc<Specimen>],
    pub hunted: Hunted,
}

impl Filing<'_> {
    /// The file of the first of `cases`, as many as it can hold and as can be solved in good time,
    /// and how many those are. There is none if the validator rejects it.
    fn file_of(
        &mut self,
        cases: &[Arc<Specimen>],
        purpose: impl Fn(usize) -> String,
    ) -> Result<(Option<Sketch>, usize), OracleError> {
        let (picker, hunted) = (self.picker, &self.hunted);
        let most = picker.count_in_good_time(cases).min(picker.format.max_cases());
        let (mut chosen, mut weight): (Vec<&Specimen>, _) = (Vec::new(), 0);
        for specimen in &cases[..most] {
            chosen.push(specimen);
            weight += specimen.case.weight();
            if weight >= COMFORTABLE_WEIGHT {
                break;
            }
        }
        let own = chosen.len();
        // Each file begins at another filler.
        let earlier_files =
            usize::from(hunted.deepest.is_some()) + hunted.essential.len() + hunted.further.len();
        let fillers = self.fillers.iter().chain(cases).cycle().skip(earlier_files * own);
        let missing = self.group.cases.unwrap_or(0).saturating_sub(own);
        chosen.extend(fillers.take(missing).map(Arc::as_ref));

        let (mut sketch, input) = Sketch::new(picker.format, &chosen, String::new());
        let count = sketch.findings.len().min(own);
        if count == 0 || !(self.is_valid)(&input)? {
            self.hunted.rejected += 1;
            return Ok((None, 1));
        }
        sketch.purpose = purpose(count);
        Ok((Some(sketch), count))
    }

    /// A file of the best of `ranked`, which are taken from it.
    pub fn of_best(
        &mut self,
        ranked: &mut &[Arc<Specimen>],
        purpose: &str,
    ) -> Result<Option<Sketch>, OracleError> {
        for _ in 0..=SPARE_CASES {
            let Some(best) = ranked.first() else { break };
            let (sketch, count) =
                self.file_of(ranked, |_| format!("{purpose}{}", details(best)))?;
            *ranked = &ranked[count..];
            if sketch.is_some() {
                return Ok(sketch);
            }
        }
        Ok(None)
    }

    /// Adds all of `cases`, in as few files as hold them. A file of one and of several has its own words.
    pub fn add_each(
        &mut self,
        mut cases: &[Arc<Specimen>],
        [purpose, of_several]: [&str; 2],
    ) -> Result<(), OracleError> {
        while let Some(first) = cases.first() {
            let (sketch, count) = self.file_of(cases, |count| match count {
                1 => format!("{purpose}{}", details(first)),
                _ => of_several.to_owned(),
            })?;
            self.hunted.further.extend(sketch);
            cases = &cases[count..];
        }
        Ok(())
    }

    /// Adds the files that hold these witnesses.
    pub fn add_witnesses(
        &mut self,
        mut cover: &[Covering],
        mistakes: &[&Mistake],
    ) -> Result<(), OracleError> {
        while !cover.is_empty() {
            let names_in = |count: usize| names_of(&cover[..count], mistakes);
            let cases: Vec<_> = cover.iter().map(|(witness, _)| witness.clone()).collect();
            let (sketch, count) = self.file_of(&cases, |count| exposing(&names_in(count)))?;
            if let Some(sketch) = sketch {
                self.hunted.essential.push(Sketch { mistakes: names_in(count).len(), ..sketch });
            }
            cover = &cover[count..];
        }
        Ok(())
    }
}

/// The names of the mistakes that the witnesses of one file are there for, each once.
fn names_of(witnesses: &[Covering], mistakes: &[&Mistake]) -> Vec<String> {
    // The later cases of a file are there for the mistakes that are hardest to expose.
    let positions = witnesses.iter().rev().flat_map(|(_, exposed)| exposed);
    let exposed: Vec<_> = positions.map(|&position| mistakes[position]).collect();
    let is_exposed_as_usual =
        |name: &str| exposed.iter().any(|other| other.name == name && !other.is_reordered);
    let name_of = |mistake: &&Mistake| match mistake.is_reordered {
        true if is_exposed_as_usual(&mistake.name) => None,
        true => Some(format!("{}, with the moves in another order", mistake.name)),
        false => Some(mistake.name.clone()),
    };
    exposed.iter().filter_map(name_of).collect()
}

/// The purpose of a test that is there for the mistakes with these names.
fn exposing(names: &[String]) -> String {
    let (named, others) = names.split_at(names.len().min(NAMED_MISTAKES));
    let more = if others.is_empty() {
        String::new()
    } else {
        format!("; and {}", counted(others.len(), "more mistake"))
    };
    format!("to catch: {}{more}", named.join("; "))
}

/// What the purpose of a test says of its first case.
fn details(specimen: &Specimen) -> String {
    let shape = specimen.shape.filter(|_| specimen.case.weight() > MAX_SHAPELESS_WEIGHT);
    let shape = shape.map(|shape| format!(", made from {shape}")).unwrap_or_default();
    let states = counted(specimen.states, "state");
    match specimen.finding {
        Finding::Solved(distance) => format!("{shape} (distance {}, {states})", grouped(distance)),
        _ => format!("{shape} (no solution, {states})"),
    }
}
