//! A pinned puzzle on each side of every threshold at which sampler 1 changes its method.
//!
//! Each test also shows that its puzzles lie on the sides that it claims: by their sizes, or by
//! the method that they got. Tests that need a large table are ignored by default.

use std::collections::HashSet;

use fewest_generate::{Coverage, GenerateError, Stream};
use fewest_puzzle::{Board, TileSet};
use fewest_search::SearchError;

use crate::pin::Pin;

fn pin(name: &str) -> Pin {
    Pin::named(include_str!("thresholds.txt"), name)
}

/// The pin called `name`, once its bytes have been compared with the release's.
fn unchanged(name: &str) -> Pin {
    let pin = pin(name);
    pin.assert_unchanged();
    pin
}

/// Only a table tells the greatest distance, so the coverage shows which method was used.
fn is_tabled(coverage: &Coverage) -> bool {
    coverage.max_distance.is_some()
}

/// Without a table, unsolvable cases are drawn only if the reachable boards could be counted.
fn has_unsolvable_cases(coverage: &Coverage) -> bool {
    coverage.distances.contains_key(&None)
}

fn legal_boards(pin: &Pin) -> u128 {
    pin.reference.rules.puzzle.boards().try_into().unwrap()
}

fn layer_size(pin: &Pin, depth: usize) -> u64 {
    pin.reference.solver.table().unwrap().layers()[depth]
}

fn boards_in_table(pin: &Pin) -> u64 {
    pin.reference.solver.table().unwrap().reachable()
}

fn boards_that_reach(pin: &Pin, goals: &[Board]) -> u64 {
    pin.reference.solver.reach().count(goals).unwrap().try_into().unwrap()
}

fn reachable_boards(pin: &Pin) -> u64 {
    boards_that_reach(pin, pin.reference.rules.puzzle.origins())
}

/// The sampler wants a table that does not fit, and must not fall back on another method.
fn assert_needs_more_memory(pin: &Pin) {
    let outcome = pin.generate();
    assert!(
        matches!(outcome, Err(GenerateError::Search(SearchError::Memory { .. }))),
        "{outcome:?}"
    );
}

#[test]
fn a_layer_is_listed_up_to_2_to_the_17_boards() {
    assert_eq!(layer_size(&unchanged("layer-listed"), 8), 125_970);
    assert_eq!(layer_size(&unchanged("layer-rejection"), 9), 167_960);
}

#[test]
#[ignore = "builds a table of 129 million boards"]
fn a_layer_of_exactly_2_to_the_17_boards_is_listed() {
    assert_eq!(layer_size(&unchanged("layer-exactly-listed"), 17), 1 << 17);
}

#[test]
#[ignore = "builds two hashed tables of a million boards"]
fn a_larger_layer_is_listed_up_to_one_in_65536_of_all_boards() {
    let listed = unchanged("layer-share-listed");
    assert_eq!(legal_boards(&listed) >> 16, 262_144);
    assert_eq!(layer_size(&listed, 9), 167_960);

    let not_listed = unchanged("layer-share-rejection");
    assert_eq!(legal_boards(&not_listed) >> 16, 131_072);
    assert_eq!(layer_size(&not_listed, 9), 167_960);
}

#[test]
fn boards_are_drawn_from_the_goals_own_tiles_only_if_the_goals_agree() {
    let different_tile_sets = |pin: &Pin| {
        let goals = pin.reference.rules.puzzle.origins().iter();
        goals.map(|goal| TileSet::of(goal, 2)).collect::<HashSet<_>>().len()
    };
    for (name, tile_sets) in [("tiles-narrowed", 1), ("tiles-not-narrowed", 2)] {
        let pin = unchanged(name);
        assert_eq!(different_tile_sets(&pin), tile_sets);
        assert!(layer_size(&pin, 11) > 1 << 17, "the layer must be too large to list");
    }
}

#[test]
fn past_2_to_the_32_legal_and_2_to_the_24_reachable_boards_cases_are_walked() {
    let many_legal = pin("boards-walked");
    assert_eq!((legal_boards(&many_legal), reachable_boards(&many_legal)), (1 << 33, 1 << 25));
    assert!(!is_tabled(&many_legal.assert_unchanged()));

    let many_reachable = pin("reachable-walked");
    assert_eq!(reachable_boards(&many_reachable), 17_850_625);
    assert!(!is_tabled(&many_reachable.assert_unchanged()));
}

#[test]
#[ignore = "builds a table of a gibibyte"]
fn exactly_2_to_the_32_legal_boards_are_tabled() {
    let pin = pin("boards-tabled");
    assert_eq!((legal_boards(&pin), reachable_boards(&pin)), (1 << 32, 1 << 25));
    assert!(is_tabled(&pin.assert_unchanged()));
}

#[test]
#[ignore = "builds a hashed table of 16 million boards"]
fn exactly_2_to_the_24_reachable_boards_are_tabled() {
    let pin = pin("reachable-tabled");
    assert_eq!((legal_boards(&pin), reachable_boards(&pin)), (1 << 42, 1 << 24));
    assert!(is_tabled(&pin.assert_unchanged()));
}

/// The table on the lower side takes 80 GiB, so only the refusal can be pinned there.
#[test]
fn uncounted_puzzles_are_tabled_outright_up_to_2_to_the_37_boards() {
    let outright = pin("dense-tabled");
    assert_eq!(legal_boards(&outright), 1 << 37);
    assert_needs_more_memory(&outright);

    let explored = pin("dense-blind");
    assert_eq!(legal_boards(&explored), 1 << 38);
    assert!(is_tabled(&explored.assert_unchanged()));
}

/// Three counters of 128 values, times two arrangements of the other cells, or times three.
#[test]
#[ignore = "explores 4 million boards twice"]
fn larger_uncounted_puzzles_are_tabled_up_to_2_to_the_22_reachable_boards() {
    let tabled = pin("blind-tabled");
    assert!(is_tabled(&tabled.assert_unchanged()));
    assert_eq!(boards_in_table(&tabled), 1 << 22);

    assert!(!is_tabled(&pin("blind-walked").assert_unchanged()));
}

/// Just under the threshold the table takes gibibytes, so only the refusal can be pinned there.
#[test]
fn another_goal_gets_a_table_up_to_2_to_the_28_reachable_boards() {
    let reaching_first_drawn_goal = |pin: &Pin| {
        let puzzle = &pin.reference.rules.puzzle;
        let goal = Stream::new(0, "goals", 0).board(&puzzle.stock, puzzle.shape.cells());
        assert!(TileSet::of(&goal, 4).boards(goal.len()) > (1u64 << 37).into());
        boards_that_reach(pin, &[goal])
    };
    assert!(reaching_first_drawn_goal(&unchanged("sparse-small")) < 1000);

    let just_under = pin("sparse-tabled");
    assert!((1 << 25..=1 << 28).contains(&reaching_first_drawn_goal(&just_under)));
    assert_needs_more_memory(&just_under);

    let just_over = pin("sparse-refused");
    assert!((1 << 28..1 << 30).contains(&reaching_first_drawn_goal(&just_over)));
    assert_eq!(just_over.assert_unchanged().max_distance, Some(0));
}

#[test]
fn goals_are_disguised_in_each_of_three_ways() {
    for name in ["relabel-exchange", "relabel-subtract", "relabel-none"] {
        assert!(is_tabled(&pin(name).assert_unchanged()));
    }
    for name in ["relabel-exchange-walked", "relabel-subtract-walked"] {
        assert!(!is_tabled(&pin(name).assert_unchanged()));
    }
}

/// No relabelling applies to these puzzles, so each legal board is a goal of its own.
#[test]
fn at_most_32_goals_get_tables() {
    assert_eq!(legal_boards(&unchanged("anchors-all")), 16);
    assert_eq!(legal_boards(&unchanged("anchors-capped")), 64);
}

#[test]
fn a_second_goal_gets_a_table_if_both_hold_2_to_the_23_boards() {
    assert_eq!(boards_in_table(&unchanged("anchors-room")), 1 << 22);
    assert_eq!(boards_in_table(&unchanged("anchors-full")), 1 << 23);
}

#[test]
fn slides_are_counted_only_if_the_blank_can_always_return() {
    let counted = pin("count-group").assert_unchanged();
    assert!(!is_tabled(&counted) && has_unsolvable_cases(&counted));

    // The same board with one-way slides is explored, and turns out to be small.
    assert!(is_tabled(&pin("count-one-way").assert_unchanged()));
}

/// Both puzzles are walked, and only the first has its reachable boards counted.
fn assert_only_first_is_counted(counted: &str, uncounted: &str) {
    let counted = pin(counted).assert_unchanged();
    assert!(!is_tabled(&counted) && has_unsolvable_cases(&counted));

    let uncounted = pin(uncounted).assert_unchanged();
    assert!(!is_tabled(&uncounted) && !has_unsolvable_cases(&uncounted));
}

#[test]
#[ignore = "explores 4 million boards"]
fn moves_that_add_are_counted_unless_others_rearrange() {
    assert_only_first_is_counted("count-linear", "count-mixed");
}

#[test]
#[ignore = "uses up a budget, and explores 4 million boards"]
fn a_group_is_counted_only_within_the_budget_for_building_its_chain() {
    assert_only_first_is_counted("chain-built", "chain-abandoned");
}

#[test]
#[ignore = "uses up a budget, and explores 4 million boards"]
fn like_tiles_are_counted_only_within_the_budget_for_searching_the_chain() {
    assert_only_first_is_counted("stabiliser-found", "stabiliser-abandoned");
}

#[test]
#[ignore = "uses up a budget, and explores 4 million boards"]
fn several_blanks_are_counted_only_within_the_budget_for_their_loops() {
    assert_only_first_is_counted("loops-listed", "loops-abandoned");
}

#[test]
fn mistakes_are_tried_on_whole_layers_up_to_2_to_the_22_boards() {
    assert_eq!(legal_boards(&unchanged("mistakes-tabled")), 1 << 22);
    assert_eq!(legal_boards(&unchanged("mistakes-searched")), 1 << 23);
}

#[test]
fn each_move_is_left_out_up_to_64_moves() {
    assert_eq!(unchanged("left-out-each").reference.rules.puzzle.moves.len(), 64);
    assert_eq!(unchanged("left-out-spread").reference.rules.puzzle.moves.len(), 65);
}

/// These slides go one way, and taking them both ways makes a full sliding puzzle.
#[test]
#[ignore = "solves random boards of large sliding puzzles"]
fn unsolvable_cases_are_tried_on_mistaken_puzzles_of_every_size() {
    assert!(legal_boards(&unchanged("mutant-small")) < 1 << 37);
    assert!((1 << 37..1 << 50).contains(&legal_boards(&unchanged("mutant-large"))));
    assert!(legal_boards(&unchanged("mutant-vast")) > 1 << 51);
}

#[test]
fn past_2_to_the_24_boards_every_case_is_listed_by_layer() {
    assert_eq!(legal_boards(&unchanged("all-by-layer")), 1 << 25);
}

#[test]
#[ignore = "solves 16 million boards"]
fn up_to_2_to_the_24_boards_every_case_is_listed_in_board_order() {
    assert_eq!(legal_boards(&unchanged("all-enumerated")), 1 << 24);
}
