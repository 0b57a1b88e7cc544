//! `sunward kth`.

use crate::run;

#[test]
fn prints_the_kth_length_or_minus_one() {
    let six = "6 9\n1 2 1\n1 3 12\n2 3 9\n2 4 3\n3 5 5\n4 3 4\n4 5 13\n4 6 15\n5 6 4\n1 6";
    for (k, expected) in (1..).zip(["17", "19", "19", "21", "21", "-1"]) {
        let ran = run("kth", &format!("{six} {k}\n"));
        assert_eq!((ran.code, ran.out.trim()), (0, expected));
    }
}

#[test]
fn a_walk_has_at_least_one_edge() {
    assert_eq!(run("kth", "2 2\n1 2 5\n2 1 4\n1 1 1\n").out, "9\n");
    assert_eq!(run("kth -", "1 0 1 1 1").out, "-1\n");
    assert_eq!(run("kth --json", "1 1 1 1 0 1 1 1000").json()["cost"], 0);
}

#[test]
fn a_limit_does_not_print_minus_one() {
    let ran = run("kth --max-memory 1MB", "1 1 1 1 1 1 1 18446744073709551615");
    assert!(ran.code == 3 && ran.out.is_empty() && ran.err.contains("--max-memory"), "{ran:?}");
    run("kth", "1 1 1 1 9223372036854775807 1 1 3").assert_refused("overflows");
}
