//! A puzzle together with the hash of the manifest that the release made for it.

use std::path::Path;

use fewest_check::Reference;
use fewest_generate::{Coverage, GenerateError, Manifest, generate};
use fewest_problem::Problem;
use fewest_search::Options;

/// One block of a file of pins.
pub struct Pin {
    pub problem: Problem,
    pub reference: Reference,
    manifest_hash: &'static str,
}

impl Pin {
    /// Reads every block of `file`.
    pub fn all(file: &'static str) -> Vec<Self> {
        file.split("\n=== ").skip(1).map(Self::parse).collect()
    }

    /// Reads the block of `file` that is called `name`.
    pub fn named(file: &'static str, name: &str) -> Self {
        let mut blocks = file.split("\n=== ").skip(1);
        let block = blocks.find(|block| block.split(' ').next() == Some(name));
        Self::parse(block.unwrap_or_else(|| panic!("there is no pin called {name}")))
    }

    fn parse(block: &'static str) -> Self {
        let (heading, definition) = block.split_once('\n').unwrap();
        let (name, manifest_hash) = heading.split_once(' ').unwrap();
        let folder = Path::new("no-such-folder");
        let problem = Problem::parse(name, folder, definition.to_owned()).unwrap();
        let reference = Reference::new(problem.rules().unwrap().clone(), Options::default());
        Self { problem, reference, manifest_hash }
    }

    /// The same puzzle, searched with other options.
    pub fn with_options(self, options: Options) -> Self {
        Self { reference: Reference::new(self.reference.rules.clone(), options), ..self }
    }

    /// Makes the tests with the problem's own seed, and throws the files away.
    pub fn generate(&self) -> Result<(Manifest, Coverage), GenerateError> {
        generate(&self.problem, &self.reference, self.problem.plan.seed, &mut |_, _, _| Ok(()))
    }

    /// Makes the tests, compares them with the release's, and returns what they cover.
    pub fn assert_unchanged(&self) -> Coverage {
        let name = &self.problem.id;
        let (manifest, coverage) =
            self.generate().unwrap_or_else(|error| panic!("{name} was refused: {error}"));
        let hash = blake3::hash(manifest.to_json().as_bytes()).to_hex();
        assert_eq!(hash.as_str(), self.manifest_hash, "the tests of {name} have changed");
        coverage
    }
}
