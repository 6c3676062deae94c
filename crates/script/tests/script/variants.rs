//! The variants of a rules file, and the count of turns that the hunt for tests is budgeted by.

use fewest_script::{FaultKind, Rules, Scope, Type, Value, variants_of};
use fewest_search::general::Space;

const RULES: &str = r#"
STEPS = {"U": -1, "D": 1}
SHADES = (1, 2)
assert n < 50, "n is small"
start = next(r for r in range(m) if r != 3)

def moves(r):
    for name, step in STEPS.items():
        if not (0 <= r + step < n):  # 墙
            continue
        yield f"{name}{r + 1}", min(r + step, 10**3) | m

def goal(r):
    return r == n or (r > m and m != 0)

def draw(r):
    return "." * (r + 1) + str(SHADES[0])
"#;

fn scope() -> Scope {
    let mut scope = Scope::default();
    scope.declare("n", Type::Int);
    scope.declare("m", Type::Int);
    scope
}

#[test]
fn each_variant_is_valid_and_none_is_about_a_name_an_assert_or_the_drawing() {
    let variants = variants_of(RULES, &[["n", "m"]]);
    for variant in &variants {
        assert!(Rules::check(&variant.text, &scope()).is_ok(), "{}", variant.text);
        assert!(!variant.text.contains("assert"));
    }
    let names: Vec<_> = variants.iter().map(|variant| variant.name.as_str()).collect();
    insta::assert_snapshot!(names.join("\n"));
}

#[test]
fn a_long_file_gets_a_spread_of_variants() {
    let text =
        format!("start = {}", (0..2000).map(|number| format!("{number},")).collect::<String>());
    assert!((32..=64).contains(&variants_of(&text, &[]).len()));
    assert!(variants_of("start = (", &[]).is_empty());
}

#[test]
fn turns_follow_from_the_text_whether_a_loop_is_unrolled_or_not() {
    let turns_of = |items: &str| {
        let text = format!(
            "start, target = 0, 1\ndef same(x):\n    return x\n\
             def moves(x):\n    for step in {items}:\n        yield 'on', sum(same(i) for i in range(step))"
        );
        let mut machine = Rules::check(&text, &scope()).unwrap().counting_machine().unwrap();
        machine.load(&[Value::Int(4), Value::Int(0)], 1 << 20).unwrap();
        machine.allow_turns(100);
        machine.expand(&[0], 0, &mut Vec::new()).unwrap();
        let turns = 100 - machine.turns_left().unwrap();
        machine.allow_turns(turns - 1);
        let trouble = machine.expand(&[0], 0, &mut Vec::new()).unwrap_err();
        assert_eq!((trouble.fault.kind, machine.turns_left()), (FaultKind::Endless, None));
        turns
    };
    // There are the call of `moves`, three turns of its loop, and six of the sum with a call each.
    assert_eq!(["(1, 2, 3)", "range(1, 4)", "range(1, n)"].map(turns_of), [1 + 3 + 2 * 6; 3]);
}
