use tempfile::TempDir;

use crate::package::tests::support::{groups, limits, package, program, read, refusal, solutions};

/// A package with three tests, whose `<testset>` ends with `tests` and which ends with `assets`.
fn polygon(tests: &str, assets: &str) -> TempDir {
    let descriptor = format!(
        "<problem>
           <names><name language='russian' value='Сумма'/><name language='english' value='Sum'/></names>
           <judging input-file='sum.in' output-file='stdout'>
             <testset name='pretests'/>
             <testset name='tests'>
               <time-limit>1500</time-limit><memory-limit>67108864</memory-limit>
               <input-path-pattern>tests/%02d.in</input-path-pattern>
               <answer-path-pattern>tests/%02d.ans</answer-path-pattern>
               {tests}
             </testset>
           </judging>
           {assets}
         </problem>"
    );
    package("tests/01 tests/02 tests/03", &[("problem.xml", &descriptor), ("files/a.cpp", "")])
}

#[test]
fn without_points_all_but_the_samples_have_equal_shares() {
    let import = read(&polygon("<test/><test sample='true'/><test/>", ""));
    assert_eq!(groups(&import), ["tests 100 Sum [1 3]", "sample 0 Sum [2]"]);
    assert_eq!(limits(&import), ["1.5 s, 64 MiB"; 3]);
    assert_eq!(import.title, "Sum");
    assert_eq!((import.streams.input.as_deref(), import.streams.output), (Some("sum.in"), None));
}

#[test]
fn groups_have_policies_and_dependencies() {
    let tests = "<test group='a' points='10'/><test group='a' points='20'/><test group='b'/>
                 <group name='b' points='70' points-policy='complete-group'>
                   <dependencies><dependency group='a'/></dependencies>
                 </group>";
    assert_eq!(
        groups(&read(&polygon(tests, ""))),
        ["a.1 10 Sum [1]", "a.2 20 Sum [2]", "b 70 All [3] needs a.1 a.2"]
    );
}

#[test]
fn programs_are_found_by_their_sources() {
    let source = "<source path='files/a.cpp' type='cpp.g++11'/>";
    let assets = format!(
        "<checker>{source}</checker>
         <solution tag='time-limit-exceeded'>{source}</solution>
         <solution tag='do-not-run'>{source}</solution>"
    );
    let import = read(&polygon("<test/>", &assets));
    assert_eq!(program(&import, import.checker.as_deref()), "files/a.cpp");
    assert_eq!(solutions(&import), ["a.cpp may TLE AC, must TLE"]);
    assert_eq!(import.solutions[0].language.as_deref(), Some("cpp11"));
}

#[test]
fn a_package_that_lacks_a_test_is_refused() {
    assert_eq!(
        refusal(&polygon(&"<test/>".repeat(4), "")),
        "problem.xml: test 4 is missing: a standard package leaves generated tests out, \
         so download the full one"
    );
}
