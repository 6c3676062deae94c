//! Choosing among the witnesses, so that few tests are needed to expose every mistake.

use std::sync::Arc;

use fewest_task::OracleError;

use super::Hunt;
use super::specimen::Specimen;
use super::witnesses::{QUARRY, Witnesses};
use crate::metered::Ticks;
use crate::mistakes::Mistake;

/// A witness, with the positions of the mistakes that it is there for.
pub(crate) type Covering = (Arc<Specimen>, Vec<usize>);

impl Hunt<'_> {
    /// A few of the witnesses that between them expose all that any does.
    /// Those that expose the most come first.
    pub fn cover(
        &self,
        mistakes: &[&Mistake],
        witnesses: &Witnesses,
        budget: Ticks,
    ) -> Result<Vec<Covering>, OracleError> {
        let mut covers: Vec<Covering> = Vec::new();
        for (position, witness) in witnesses.cases.iter().enumerate() {
            let Some(witness) = witness else { continue };
            match covers.iter_mut().find(|(known, _)| known.case == witness.case) {
                Some((_, exposed)) => exposed.push(position),
                None => covers.push((witness.clone(), vec![position])),
            }
        }
        let (more, _) = self.round(QUARRY, covers.len(), |job, memory, ticks| {
            let (witness, known) = &covers[job];
            let others = (0..mistakes.len()).filter(|position| {
                witnesses.cases[*position].is_some() && !known.contains(position)
            });
            self.exposed_by(
                witness,
                others.map(|other| (other, mistakes[other])),
                budget / covers.len() as u64,
                memory,
                ticks,
            )
        })?;
        covers.iter_mut().zip(more).for_each(|((_, exposed), (more, _))| exposed.extend(more));

        let mut chosen = Vec::new();
        while let Some(best) =
            (0..covers.len()).rev().max_by_key(|&position| covers[position].1.len())
        {
            let (witness, mut exposed) = covers.remove(best);
            exposed.sort_unstable();
            covers
                .iter_mut()
                .for_each(|(_, others)| others.retain(|other| !exposed.contains(other)));
            covers.retain(|(_, others)| !others.is_empty());
            chosen.push((witness, exposed));
        }
        Ok(chosen)
    }
}
