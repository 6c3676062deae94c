//! Gathering a package's tests into groups, and which groups need which.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Package, Read};
use crate::{Scoring, TestFiles, test_files};

/// Tests that are scored together.
#[derive(Clone, Debug)]
pub struct PackageGroup {
    /// Its name.
    pub name: String,
    /// What it is worth.
    pub score: f64,
    /// How its tests earn that.
    pub scoring: Scoring,
    /// Its tests, each with the arguments for its checker.
    pub tests: Vec<(TestFiles, Vec<String>)>,
    /// The groups that must be passed whole, or this one earns nothing.
    pub needs: Vec<String>,
    /// What the package calls it. Several groups may have been made of one.
    own_name: String,
}

impl Package {
    /// Adds tests that each have their own points. Runs of equal points form a group.
    pub(super) fn add_by_points(&mut self, name: &str, tests: Vec<(TestFiles, f64)>) {
        let runs: Vec<_> = tests.chunk_by(|a, b| a.1 == b.1).collect();
        for (index, run) in runs.iter().enumerate() {
            let part = if runs.len() > 1 { format!("{name}.{}", index + 1) } else { name.into() };
            let files = run.iter().map(|it| it.0.clone()).collect();
            self.add(&part, run.iter().map(|it| it.1).sum(), Scoring::Sum, files);
            self.groups.last_mut().expect("it has just been added").own_name = name.to_owned();
        }
    }

    pub(super) fn add(&mut self, name: &str, score: f64, scoring: Scoring, tests: Vec<TestFiles>) {
        let mut shown = fewest_files::excerpt(name, 100);
        while self.groups.iter().any(|group| group.name == shown) {
            shown.push('\'');
        }
        self.groups.push(PackageGroup {
            name: shown,
            score: if score.is_finite() { score.clamp(0.0, 1e9) } else { 0.0 },
            scoring,
            tests: tests.into_iter().map(|test| (test, Vec::new())).collect(),
            needs: Vec::new(),
            own_name: name.to_owned(),
        });
    }

    pub(super) fn add_folder(&mut self, dir: &Path) -> Read {
        self.add("tests", 100.0, Scoring::Sum, test_files(dir)?);
        Ok(())
    }

    /// Takes pairs of a group and one that it needs, by the package's names for them. As on every
    /// system that has them, what a needed group needs is needed too.
    pub(super) fn link_groups(&mut self, pairs: &[(String, String)]) {
        let needs_of = |group: &PackageGroup| {
            let (mut reached, mut pending) = (BTreeSet::new(), vec![&group.own_name]);
            while let Some(name) = pending.pop() {
                let direct = pairs.iter().filter(|it| it.0 == *name).map(|it| &it.1);
                pending.extend(direct.filter(|&it| reached.insert(it)));
            }
            let needed = self.groups.iter().filter(|it| reached.contains(&it.own_name));
            needed.map(|it| it.name.clone()).collect()
        };
        let needs: Vec<_> = self.groups.iter().map(needs_of).collect();
        self.groups.iter_mut().zip(needs).for_each(|(group, needs)| group.needs = needs);
    }
}
