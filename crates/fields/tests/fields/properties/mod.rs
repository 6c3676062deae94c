//! What holds for any declaration, tried on seeded random ones.

mod cpp;
mod damage;
mod declarations;

use std::ops::Range;

use fewest_fields::{Drawn, Format, Random, Sampler, Scale};
use fewest_task::Cancel;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::cpp::Trial;
use crate::support::{FailsOn, GROUP, text_of, try_draw, try_formats};

/// A declaration that was accepted, with the files of its group.
struct Example {
    seed: u64,
    definition: String,
    problem: Format,
    group: Format,
    files: Vec<Drawn>,
}

impl Example {
    fn of(seed: u64) -> Option<Self> {
        let definition = declarations::random_definition(seed);
        let [problem, group] = try_formats(&definition).ok()?;
        let files = try_draw(&group, seed).ok()?;
        Some(Self { seed, definition, problem, group, files })
    }

    /// What a failed assertion shows.
    fn with(&self, input: &[u8]) -> String {
        format!("seed {}:\n{}\n{:?}", self.seed, self.definition, text_of(input))
    }
}

fn examples(seeds: Range<u64>) -> Vec<Example> {
    let examples: Vec<_> = seeds.clone().filter_map(Example::of).collect();
    assert!(3 * examples.len() > seeds.count(), "only {} were accepted", examples.len());
    examples
}

fn assert_drawn_files_validate(seeds: Range<u64>) {
    let cancel = Cancel::default();
    for example in examples(seeds) {
        assert!(!example.files.is_empty(), "{}", example.with(b""));
        let sampler = Sampler::new(&example.group, &cancel).unwrap();
        let probes = (0..300).step_by(23).filter_map(|number| sampler.probe(1, number).unwrap());
        for file in example.files.iter().cloned().chain(probes) {
            for format in [&example.problem, &example.group] {
                let cases = format.validate(&file.input).map_err(|fault| fault.to_string());
                assert_eq!(cases, Ok(file.cases), "{}", example.with(&file.input));
            }
        }
    }
}

fn assert_windows_copies_are_cleaned(seeds: Range<u64>) {
    for example in examples(seeds) {
        for file in &example.files {
            let saved = format!("\u{feff}{}", text_of(&file.input).replace('\n', "\r\n"));
            let cleaned = example.problem.clean(saved.as_bytes());
            let cleaned =
                cleaned.map(|(input, _)| text_of(&input)).map_err(|fault| fault.to_string());
            assert_eq!(cleaned, Ok(text_of(&file.input)), "{}", example.with(&file.input));
        }
    }
}

fn assert_cleaned_inputs_validate(seeds: Range<u64>) {
    for example in examples(seeds) {
        let random = &mut ChaCha8Rng::seed_from_u64(example.seed);
        for file in example.files.iter().cycle().take(200) {
            let damaged = damage::damaged(&file.input, random);
            if let Ok((cleaned, cases)) = example.problem.clean(&damaged) {
                let validated =
                    example.problem.validate(&cleaned).map_err(|fault| fault.to_string());
                assert_eq!(validated, Ok(cases), "{}", example.with(&damaged));
            }
        }
    }
}

fn assert_cpp_agrees(seeds: Range<u64>) {
    let examples = examples(seeds);
    let mut trials = Vec::new();
    for (validator, example) in examples.iter().enumerate() {
        let random = &mut ChaCha8Rng::seed_from_u64(example.seed);
        let outside_group = try_draw(&example.problem, example.seed).unwrap_or_default();
        for file in example.files.iter().chain(&outside_group) {
            trials.push(Trial { validator, group: GROUP, input: file.input.clone() });
            for group in ["any", "any", "any", GROUP] {
                trials.push(Trial {
                    validator,
                    group,
                    input: damage::damaged(&file.input, random),
                });
            }
        }
    }
    let validator_of = |example: &Example| example.problem.to_cpp_validator(&[&example.group]);
    let codes = cpp::exit_codes(&examples.iter().map(validator_of).collect::<Vec<_>>(), &trials);
    assert_eq!(codes.len(), trials.len());
    for (trial, code) in trials.iter().zip(&codes) {
        let example = &examples[trial.validator];
        let format = if trial.group == GROUP { &example.group } else { &example.problem };
        let ours = format.validate(&trial.input);
        let expected = if ours.is_ok() { 42 } else { 43 };
        assert_eq!(*code, expected, "{}\n{} {ours:?}", example.with(&trial.input), trial.group);
    }
    let refused = codes.iter().filter(|&&code| code == 43).count();
    assert!((codes.len() / 4..codes.len() * 3 / 4).contains(&refused), "{refused} were refused");
}

fn assert_shrunk_inputs_are_valid_and_fail(seeds: Range<u64>) {
    let (mut bytes_before, mut bytes_after) = (0, 0);
    for example in examples(seeds) {
        let largest = example.files.iter().max_by_key(|file| file.input.len()).unwrap();
        // The failure needs a few of some byte that the input has.
        let byte = largest.input[largest.input.len() / 2];
        let count_in = |input: &[u8]| input.iter().filter(|&&other| other == byte).count();
        let needed = count_in(&largest.input).min(3);
        let mut solution = FailsOn(|input: &[u8]| {
            assert!(example.group.validate(input).is_ok(), "{}", example.with(input));
            count_in(input) >= needed
        });
        let shrunk = example.group.shrink(&largest.input, &mut solution);
        assert!(solution.0(&shrunk), "{}", example.with(&shrunk));
        bytes_before += largest.input.len();
        bytes_after += shrunk.len();
    }
    assert!(5 * bytes_after < bytes_before, "{bytes_before} bytes became {bytes_after}");
}

/// Walks from built cases by every kind of change. Text that reads back as another case would be a
/// test that is not the one that was solved.
fn assert_changed_cases_are_valid(seeds: Range<u64>) {
    let cancel = Cancel::default();
    let (mut tried, mut changed) = (0, 0);
    for example in examples(seeds) {
        let (format, random) = (&example.group, &mut Random::new(example.seed, "walk", 0));
        let sampler = Sampler::new(format, &cancel).unwrap();
        let outside = try_draw(&example.problem, example.seed).unwrap_or_default();
        let outside =
            outside.iter().flat_map(|file| example.problem.cases(&file.input).unwrap().pop());
        let mut starts: Vec<_> = outside.take(4).map(|case| sampler.adopt(&case, random)).collect();
        let scales = [Scale::Small(3), Scale::Halved(0), Scale::Mixed];
        starts.extend(scales.map(|scale| sampler.build(scale, random).unwrap()));
        for mut case in starts.into_iter().filter_map(|made| made.case) {
            for step in 0..12 {
                let input = format.write([&case]);
                let read = format.cases(&input).map_err(|fault| fault.to_string());
                assert_eq!(read, Ok(vec![case.clone()]), "{}", example.with(&input));
                let numbers = [[0, 1], [2, 0], [-1, i64::MAX], [i64::MIN, 3]][random.index(4)];
                let made = match step % 6 {
                    0 => sampler.move_end(&case, &numbers, random),
                    _ => sampler.change(&case, &numbers[..random.index(3)], random),
                };
                tried += 1;
                changed += usize::from(made.case.is_some());
                case = made.case.unwrap_or(case);
            }
        }
    }
    assert!(4 * changed > tried, "only {changed} of {tried} changes gave a new case");
}

/// Once a version is released, this may change only if the random declarations do.
#[test]
fn a_seed_keeps_giving_the_same_bytes() {
    let files = examples(0..400).into_iter().flat_map(|example| example.files);
    insta::assert_snapshot!(fewest_files::hash_parts(files.map(|file| file.input)), @"ba7f22c739e9c8a6665910026638cf10");
}

#[test]
fn what_is_drawn_validates() {
    assert_drawn_files_validate(0..400);
}

#[test]
fn a_file_saved_on_windows_is_cleaned_to_what_was_drawn() {
    assert_windows_copies_are_cleaned(400..700);
}

#[test]
fn whatever_is_cleaned_validates() {
    assert_cleaned_inputs_validate(700..1000);
}

#[test]
fn the_exported_validator_agrees_on_drawn_files_and_on_damaged_copies() {
    assert_cpp_agrees(1000..1060);
}

#[test]
fn a_shrunk_input_is_valid_and_still_fails() {
    assert_shrunk_inputs_are_valid_and_fail(1100..1400);
}

#[test]
fn a_changed_case_is_valid() {
    assert_changed_cases_are_valid(1400..1700);
}

#[test]
#[ignore = "slow"]
fn all_of_that_holds_on_many_more_declarations() {
    let seeds = 2000..6000;
    assert_drawn_files_validate(seeds.clone());
    assert_windows_copies_are_cleaned(seeds.clone());
    assert_cleaned_inputs_validate(seeds.clone());
    assert_changed_cases_are_valid(seeds.clone());
    assert_shrunk_inputs_are_valid_and_fail(seeds);
    for first in (6000..6600).step_by(100) {
        assert_cpp_agrees(first..first + 100);
    }
}
