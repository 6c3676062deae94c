//! The sampler's choices for a problem with `[programs]`, whose own generators write the inputs.

use fewest_problem::Group;

use crate::sampler1::stream::Stream;

/// The files of a group that does not say how many, if its generator's arguments vary.
const DEFAULT_FILES: usize = 10;
/// Seeds for generators fit a signed 32-bit integer.
const SEED_BOUND: u64 = 1 << 31;

/// The number that replaces `{seed}` in the arguments for file `index`, counted from 0, of the
/// group called `group`.
pub fn generator_seed(seed: u64, group: &str, index: u64) -> u64 {
    Stream::new(seed, group, index).below(SEED_BOUND)
}

/// How many files a group's generator makes: as many as the group says, or else ten if the
/// arguments hold `{seed}` or `{index}`, and one if they do not.
pub fn generator_files(group: &Group) -> usize {
    let arguments_vary = group.generator.iter().any(|word| word.contains('{'));
    let default = if arguments_vary { DEFAULT_FILES } else { 1 };
    group.files.unwrap_or(default)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn group(command: &str, files: Option<usize>) -> Group {
        let generator = command.split(' ').map(str::to_owned).collect();
        Group { generator, files, ..Group::default() }
    }

    #[test]
    fn generators_get_the_seeds_that_the_first_release_gave_them() {
        assert_eq!(generator_seed(0, "main", 0), 394_406_917);
        assert_eq!(generator_seed(0, "main", 1), 2_094_782_222);
        assert_eq!(generator_seed(7, "small", 0), 1_684_044_665);
    }

    #[test]
    fn a_generator_with_fixed_arguments_makes_one_file() {
        assert_eq!(generator_files(&group("gen.py 5", None)), 1);
        assert_eq!(generator_files(&group("gen.py {seed}", None)), 10);
        assert_eq!(generator_files(&group("gen.py n={index}", None)), 10);
        assert_eq!(generator_files(&group("gen.py {seed}", Some(3))), 3);
    }
}
