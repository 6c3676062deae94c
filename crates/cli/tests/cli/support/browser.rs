//! Opening pages in headless Chromium.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::folder::Folder;
use crate::support::machine::is_root;
use crate::support::process::run_tool;

/// Text that loads a picture and runs a script if a page fails to escape it.
pub const MARKUP: &str = "<img src=x onerror=document.title=1>&amp;";

const BROWSER_FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--dump-dom",
];

/// A question about a page: the body of a function that runs there after the page's own script.
pub struct Probe {
    page: String,
    script: String,
    expected: Value,
}

impl Probe {
    /// The script must return `expected` on the page with this file name.
    pub fn new(page: &str, script: &str, expected: Value) -> Self {
        Self { page: page.to_owned(), script: script.to_owned(), expected }
    }

    /// The page must show [`MARKUP`] as text, and have no element that loads anything.
    pub fn markup_stays_text(page: &str) -> Self {
        let script = format!(
            "const shown = document.querySelector('body').cloneNode(true);
            shown.querySelectorAll('script').forEach(script => script.remove());
            return {{
                showsMarkup: shown.textContent.includes({MARKUP:?}),
                loadsSomething: document.querySelector('[src], link, iframe') !== null,
            }}"
        );
        Self::new(page, &script, json!({ "showsMarkup": true, "loadsSomething": false }))
    }
}

/// Asserts that each probe gives what it expects. Chromium is slow to start, so it starts once,
/// with each page in a frame of its own.
#[track_caller]
pub fn assert_in_browser(folder: &Folder, probes: &[Probe]) {
    folder.write("frames.html", page_of_frames(folder, probes));
    let mut browser = Command::new("chromium");
    browser.args(BROWSER_FLAGS);
    if is_root() {
        // Chromium does not start as root without this.
        browser.arg("--no-sandbox");
    }
    browser.arg(format!("--user-data-dir={}", folder.path("browser").display()));
    let document = run_tool(browser.arg(folder.path("frames.html")));

    let (_, from_answers) = document.rsplit_once("<body>").unwrap();
    let (answers, _) = from_answers.split_once("</body>").unwrap();
    let answers: Value = serde_json::from_str(answers).unwrap();
    for (index, probe) in probes.iter().enumerate() {
        assert_eq!(answers[index], probe.expected, "{}", probe.page);
    }
}

/// A page that loads each probe's page in a frame, and then shows only their answers as JSON.
fn page_of_frames(folder: &Folder, probes: &[Probe]) -> String {
    let mut html = String::from(
        "<!doctype html><meta charset=utf-8><script>
        var answers = [];
        onload = () => document.body.textContent = JSON.stringify(answers);
        </script><body>",
    );
    for (index, Probe { page, script, .. }) in probes.iter().enumerate() {
        let asking = format!("<script>parent.answers[{index}] = (() => {{ {script} }})()</script>");
        let framed = folder.read(page).replace("</body>", &format!("{asking}</body>"));
        let attribute = framed.replace('&', "&amp;").replace('"', "&quot;");
        html += &format!("<iframe srcdoc=\"{attribute}\"></iframe>");
    }
    html
}
