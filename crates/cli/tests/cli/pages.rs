//! The HTML pages, in a real browser.

use serde_json::json;

use crate::support::browser::{MARKUP, Probe, assert_in_browser};
use crate::support::folder::{Folder, SHELL_LANGUAGE};
use crate::support::shipped::folder_for_shipped;

/// Steps through a counterexample to its end and one step back, and notes what the page shows.
const STEP_THROUGH: &str = "
    const shownBoard = () =>
        document.querySelector('.frame:not([hidden]) table').textContent.trim();
    const [back, , next] = document.querySelector('.stepper nav').children;
    const forward = [shownBoard()];
    while (!next.disabled) {
        next.click();
        forward.push(shownBoard());
    }
    back.click();
    return {
        title: document.title,
        forward,
        afterBack: shownBoard(),
        testMarks: document.querySelectorAll('.mark').length,
        chartRows: document.querySelectorAll('.bars tr').length,
    }";

#[test]
fn a_counterexample_can_be_stepped_through_and_markup_stays_text() {
    let folder = folder_for_shipped("rotate3x3");
    folder.write("settings.toml", SHELL_LANGUAGE);
    folder.write(format!("{MARKUP}.sh"), "echo '0 </pre><script>document.title=1</script>'");
    folder.run(&format!("judge rotate3x3 '{MARKUP}.sh' --html out.html")).assert_rejection("WA");

    let expected = json!({
        "title": "Rotating Grid",
        "forward": ["152463789", "165432789", "136425789", "123456789"],
        "afterBack": "136425789",
        "testMarks": 21,
        "chartRows": 17,
    });
    let stepping = Probe::new("out.html", STEP_THROUGH, expected);
    assert_in_browser(&folder, &[stepping, Probe::markup_stays_text("out.html")]);
}

#[test]
fn every_page_keeps_markup_as_text_and_replaces_only_its_own_file() {
    let folder = Folder::with_own_cache();
    let definition = format!(
        r#"format = 1
        title = {MARKUP:?}
        [puzzle]
        goal = "<b> &lt; 3"
        moves = [{{ shift = "rows", name = {MARKUP:?} }}]"#
    );
    folder.write("p/problem.toml", definition);
    folder.write(format!("p/solutions/accepted/{MARKUP}.py"), "print(9)");

    let mut probes = Vec::new();
    for (command, code) in [("analyze", 0), ("audit", 0), ("verify", 1)] {
        // Each command replaces the page of the one before.
        folder.run(&format!("{command} p --html out.html")).assert_code(code);
        let copy = format!("{command}.html");
        folder.write(&copy, folder.read("out.html"));
        probes.push(Probe::markup_stays_text(&copy));
    }
    assert_in_browser(&folder, &probes);

    folder.write("mine.html", "<p>mine");
    folder.run("analyze p --html mine.html").assert_user_error("fewest did not write it");
    assert_eq!(folder.read("mine.html"), "<p>mine");
}

/// Gives the title, the limits, the first board, the first formula and the first sample's output.
const READ_STATEMENT: &str = "
    const selectors = ['h1', 'header p', '.board', 'math', 'figure + figure pre'];
    return selectors.map(selector => document.querySelector(selector).textContent.trim())";

#[test]
fn a_statement_has_its_limits_boards_and_samples_and_keeps_markup_as_text() {
    let folder = Folder::with_swap_problem("");
    folder.run("statement rotate3x3 --lang zh --out zh.html").assert_code(0);
    let limits = "时间限制：3 s · 内存限制：1024 MiB";
    let expected = json!(["旋转九宫格", limits, "123456789", "T", "0\n3"]);

    // Markdown itself would read the entity at the end of the markup.
    let markdown = MARKUP.replace('&', r"\&");
    let hostile = r"$a < b$, $\text{<img src=x>}$, [a](javascript:alert(1))";
    folder.write("p/statement.en.md", format!("{markdown}\n\n{hostile}"));
    folder.run("statement p --out p.html").assert_code(0);
    assert!(!folder.read("p.html").contains("javascript:"));

    let reading = Probe::new("zh.html", READ_STATEMENT, expected);
    assert_in_browser(&folder, &[reading, Probe::markup_stays_text("p.html")]);
}

#[test]
fn a_statement_is_written_as_latex_and_only_in_a_language_that_it_has() {
    let folder = Folder::new();
    let latex = folder.run("statement slide2x3 --to latex");
    latex.assert_success(r"\problemname{Sliding Puzzle}").assert_stdout_has(r"T \le 720");
    folder.run("statement slide2x3 --lang fr").assert_user_error("no statement.fr.md");
}
