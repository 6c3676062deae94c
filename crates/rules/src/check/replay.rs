//! Reading an answer that spells out a path, and making its moves.
//!
//! Which names there are depends on the state, so reading and moving go together. Several starts,
//! moves that share a name and names that run together can each make more than one reading possible.
//! All of them are followed, and an answer is right if any is.

use std::collections::{BTreeMap, HashSet};

use fewest_problem::{AnswerPiece, Fact, Sequences};
use fewest_search::general::{Space, Word};

use super::flaw::Flaw;
use super::form::{Form, Piece, Place, read};
use crate::case::Loaded;
use crate::failure::Failure;
use crate::walk::{MAX_MOVES_DRAWN, Stop};

/// The most states that all the readings of one answer may pass through.
const MAX_STEPS: usize = 100_000_000;

/// An answer that can be read as right.
pub(super) struct Accepted<'o> {
    /// Each place at which the next answer may begin.
    pub ends: Vec<Place<'o>>,
    pub cost: u64,
    pub stops: Vec<Stop>,
}

pub(super) struct Rejected {
    pub flaw: Flaw,
    pub stops: Vec<Stop>,
}

/// One reading, as far as it has got.
struct Reading {
    state: Vec<Word>,
    cost: u64,
    made: usize,
    /// How many moves the answer has said that there are, if it says.
    stated: Option<usize>,
    /// The position of its last stop that is drawn.
    last_drawn: usize,
}

/// The readings of one answer.
struct Replay<'o> {
    form: Form,
    /// Those that are still going on, by how many bytes they have left to read.
    readings: BTreeMap<usize, (Place<'o>, Vec<Reading>)>,
    /// Every stop that is drawn, with the position of the one before it.
    drawn: Vec<(Stop, Option<usize>)>,
}

impl<'o> Replay<'o> {
    fn add(&mut self, place: Place<'o>, mut reading: Reading, name: &str) {
        if reading.made <= MAX_MOVES_DRAWN {
            let stop =
                Stop { name: name.to_owned(), state: reading.state.clone(), cost: reading.cost };
            self.drawn.push((stop, (reading.made > 0).then_some(reading.last_drawn)));
            reading.last_drawn = self.drawn.len() - 1;
        }
        self.readings.entry(place.rest().len()).or_insert((place, Vec::new())).1.push(reading);
    }

    /// The readings that have read the least. Of those in one state, only the cheapest is kept.
    fn take(&mut self) -> Option<(Place<'o>, Vec<Reading>)> {
        let (_, (place, mut readings)) = self.readings.pop_last()?;
        if readings.len() > 1 {
            readings.sort_by_key(|reading| reading.cost);
            let mut seen = HashSet::new();
            readings.retain(|reading| {
                let moves_left = reading.stated.map(|stated| stated.wrapping_sub(reading.made));
                seen.insert((reading.state.clone(), reading.made == 0, moves_left))
            });
        }
        Some((place, readings))
    }

    fn stops(&self, reading: &Reading) -> Vec<Stop> {
        let positions =
            std::iter::successors(Some(reading.last_drawn), |&position| self.drawn[position].1);
        let mut stops: Vec<_> = positions.map(|position| self.drawn[position].0.clone()).collect();
        stops.reverse();
        stops
    }
}

impl Loaded<'_> {
    /// Where the next answer begins, if the text at `place` answers the case as unreachable.
    pub(super) fn says_unreachable<'o>(
        &mut self,
        number: usize,
        place: Place<'o>,
    ) -> Option<Place<'o>> {
        place.after(&self.answer(number, None).ok()?)
    }

    /// The text around the path in the answer to case `number`, as far as `distance` settles it.
    fn form(&mut self, number: usize, distance: Option<u64>) -> Result<Form, Failure> {
        let answers = &self.engine.puzzle.answers;
        let values = self.values_with_facts(number, distance.unwrap_or(0), None)?;
        let is_known =
            |fact: &Fact| *fact == Fact::Number || (*fact == Fact::Distance && distance.is_some());
        let path = answers
            .case
            .iter()
            .position(|piece| answers.facts_in(piece).contains(&Fact::Moves))
            .unwrap_or(0);
        let piece = |piece: &AnswerPiece| match &answers.facts_in(piece)[..] {
            [Fact::Length] if !answers.is_unique() => Ok(Piece::Length),
            facts if facts.iter().all(is_known) => self.text_of(piece, &values).map(Piece::Text),
            _ => Ok(Piece::Unknown),
        };
        let head = answers.case[..path].iter().map(piece).collect::<Result<_, _>>()?;
        let mut tail = answers.case[path + 1..].iter().map(piece).collect::<Result<Vec<_>, _>>()?;
        tail.push(Piece::Text("\n".into()));
        Ok(Form { head, tail, separator: answers.separator.clone() })
    }

    /// Reads the answer to case `number`, which may begin at any of `starts`. Without the least
    /// `distance`, a path of any cost will do, and so will any number that depends on it.
    pub(super) fn replay<'o>(
        &mut self,
        number: usize,
        starts: &[Place<'o>],
        distance: Option<u64>,
    ) -> Result<Result<Accepted<'o>, Rejected>, Failure> {
        let max_cost = distance
            .filter(|_| self.engine.puzzle.answers.path != Some(Sequences::Any))
            .unwrap_or(u64::MAX);
        let mut replay = Replay {
            form: self.form(number, distance)?,
            readings: BTreeMap::new(),
            drawn: Vec::new(),
        };
        let heads: Vec<_> =
            starts.iter().filter_map(|&start| read(start, &replay.form.head)).collect();
        for (place, stated) in heads {
            for state in &self.goal.starts {
                let reading =
                    Reading { state: state.clone(), cost: 0, made: 0, stated, last_drawn: 0 };
                replay.add(place, reading, "");
            }
        }
        let mut accepted: Option<Accepted<'o>> = None;
        let mut furthest = None;
        let (mut moves, mut steps) = (Vec::new(), 0);
        while let Some((place, readings)) = replay.take() {
            steps += readings.len();
            if steps > MAX_STEPS || self.engine.context.cancel().is_requested() {
                return Err(self.too_many_readings());
            }
            for (position, reading) in readings.into_iter().enumerate() {
                let ends = replay.form.after_tail(place);
                let is_goal = ends.is_some() && self.is_goal(&reading.state)?;
                let is_as_stated = reading.stated.is_none_or(|stated| stated == reading.made);
                if is_goal && is_as_stated && reading.cost <= max_cost {
                    let first = || Accepted {
                        ends: Vec::new(),
                        cost: reading.cost,
                        stops: replay.stops(&reading),
                    };
                    accepted.get_or_insert_with(first).ends.extend(ends);
                }
                if let Some(next) = replay.form.before_move(place, reading.made) {
                    self.follow(&mut replay, next, &reading, &mut moves, max_cost)?;
                }
                if position == 0 || is_goal {
                    furthest = Some((place, reading));
                }
            }
        }
        Ok(match (accepted, furthest) {
            (Some(accepted), _) => Ok(accepted),
            (None, None) => Err(Rejected { flaw: Flaw::Malformed, stops: Vec::new() }),
            (None, Some((place, reading))) => Err(Rejected {
                flaw: self.flaw_at(&replay.form, place, &reading)?,
                stops: replay.stops(&reading),
            }),
        })
    }

    /// Adds a reading for each move whose name stands at `place`.
    fn follow<'o>(
        &mut self,
        replay: &mut Replay<'o>,
        place: Place<'o>,
        from: &Reading,
        moves: &mut Vec<Word>,
        max_cost: u64,
    ) -> Result<(), Failure> {
        if place.rest().is_empty() {
            return Ok(());
        }
        if let Err(failure) =
            self.ask(|machine| machine.expand_with_names(&from.state, from.cost, moves))
        {
            // No search goes on from a goal or past the least cost, so the rules need not work there.
            return if from.cost >= max_cost || self.is_goal(&from.state)? {
                Ok(())
            } else {
                Err(failure)
            };
        }
        for (position, (cost, state)) in self.machine.width().moves(moves).enumerate() {
            let name = self.machine.name(position);
            if let Some(after_name) = place.after(name)
                && after_name.rest().len() < place.rest().len()
            {
                let (cost, made) =
                    (from.cost.saturating_add(cost).min(i64::MAX as u64), from.made + 1);
                replay.add(
                    after_name,
                    Reading { state: state.to_vec(), cost, made, ..*from },
                    name,
                );
            }
        }
        Ok(())
    }

    /// Why the reading that got furthest, to `place`, is not right.
    fn flaw_at(
        &mut self,
        form: &Form,
        place: Place<'_>,
        reading: &Reading,
    ) -> Result<Flaw, Failure> {
        let (made, state) = (reading.made, self.quote(&reading.state));
        let is_goal = self.is_goal(&reading.state)?;
        let after_separator = form.before_move(place, made);
        let next = after_separator.unwrap_or(place).rest();
        let line = next.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_end();
        let has_tail = form.after_tail(place).is_some();
        // An illegal move that begins a line looks like the start of the next answer.
        let begins_line = made == 0 || form.separator.contains('\n');
        let may_be_move =
            !line.is_empty() && (!has_tail || (begins_line && form.tail.len() == 1 && !is_goal));
        if !may_be_move {
            return Ok(match (has_tail, is_goal) {
                (false, _) => Flaw::Malformed,
                (true, true)
                    if let Some(stated) = reading.stated
                        && stated != made =>
                {
                    Flaw::Miscounted { made, stated }
                }
                (true, true) => Flaw::TooCostly(reading.cost),
                (true, false) => Flaw::MissesGoal { made, state },
            });
        }
        let text = String::from_utf8_lossy(line);
        if made > 0 && (after_separator.is_none() || text.starts_with([' ', '\t'])) {
            let separator = form.separator.clone();
            return Ok(Flaw::Unparted { made, text: text.into_owned(), separator });
        }
        let Ok(mut legal) = self.machine.names(&reading.state, reading.cost) else {
            return Ok(Flaw::GoesOn(made));
        };
        legal.dedup();
        let name = match form.separator.trim_matches(['\n']) {
            "" if form.separator.is_empty() => {
                text.chars().take(legal.iter().map(String::len).max().unwrap_or(1)).collect()
            }
            "" => text.into_owned(),
            separator => text.split(separator).next().unwrap_or_default().to_owned(),
        };
        Ok(Flaw::Illegal { made, text: name, state, legal })
    }

    fn too_many_readings(&self) -> Failure {
        match self.engine.context.cancel().is_requested() {
            true => Failure::Cancelled,
            false => Failure::Invalid(
                "has an answer that can be read in too many ways to be checked".to_owned(),
            ),
        }
    }
}
