use std::collections::HashSet;

use super::*;

fn assert_solves(size: usize, columns: &[u32]) {
    assert_eq!(columns.len(), size);
    assert!(columns.iter().all(|&col| (col as usize) < size));
    for slope in [-1, 0, 1] {
        let lines: HashSet<i64> =
            (0..).zip(columns).map(|(row, &col)| i64::from(col) + slope * row).collect();
        assert_eq!(lines.len(), size, "size {size}, slope {slope}");
    }
}

#[test]
fn both_methods_solve_every_size_to_two_thousand() {
    for size in std::iter::once(1).chain(4..=2000) {
        assert_solves(size, &formula_solution(size).unwrap().collect::<Vec<_>>());
        assert_solves(size, &random_solution(size, size as u64).unwrap());
    }
}

#[test]
fn small_boards_end_for_every_seed_and_reach_every_solution() {
    for (size, all) in [(4, 2), (5, 10), (6, 4), (7, 40)] {
        let found: HashSet<Vec<u32>> =
            (0..1000).map(|seed| random_solution(size, seed).unwrap()).collect();
        found.iter().for_each(|columns| assert_solves(size, columns));
        assert_eq!(found.len(), all);
    }
}

#[test]
fn sizes_without_a_solution_give_none() {
    for size in [0, 2, 3, MAX_FIND_SIZE + 1] {
        assert!(formula_solution(size).is_none() && random_solution(size, 1).is_none());
    }
}

#[test]
#[should_panic(expected = "(3,3) is attacked")]
fn a_wrong_board_does_not_pass_verification() {
    let _ = Found::Random(vec![0, 3, 2, 1]).verify(&Watch::default());
}
