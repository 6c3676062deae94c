//! What `fewest_puzzle` does.

use fewest_puzzle::{Family, FamilyError, Shape, Stock};

use super::fixtures::board;

pub fn a_family_lays_its_moves() {
    let stock = Stock::of(&board(&[0, 1, 2]), 3);
    assert_eq!(stock, Stock::Counted(vec![1, 1, 1]));
    assert_eq!(stock.boards(3), 6u32.into());

    let moves = Family::ReversePrefixes.lay(Shape { rows: 1, columns: 3 }, &stock).unwrap();
    assert_eq!(moves.len(), 2);
    assert_eq!(moves[1].action.applied(&board(&[0, 1, 2])), Some(board(&[2, 1, 0])));

    let upright = Family::ReversePrefixes.lay(Shape { rows: 3, columns: 1 }, &stock);
    assert_eq!(upright, Err(FamilyError::NotOneRow(3)));
}
