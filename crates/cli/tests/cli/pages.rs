//! The HTML pages, in a real browser.

use crate::support::Folder;

pub const MARKUP: &str = "<img src=x onerror=document.title=1>&amp;";

/// Opens a page in headless Chromium, and gives the value of a script that runs after its own.
pub fn evaluate(folder: &Folder, page: &str, script: &str) -> String {
    let probe = format!(
        "<script>document.body.textContent = 'FOUND ' + JSON.stringify((() => {{ {script} }})()) + ' END'</script></body>"
    );
    folder.write("probe.html", folder.read(page).replace("</body>", &probe));
    let mut browser = std::process::Command::new("chromium");
    browser.args("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom".split(' '));
    // SAFETY: it takes no argument and cannot fail.
    if unsafe { libc::geteuid() } == 0 {
        browser.arg("--no-sandbox");
    }
    browser
        .arg(format!("--user-data-dir={}", folder.path("browser").display()))
        .arg(folder.path("probe.html"));
    let dom = String::from_utf8(browser.output().expect("scripts/setup installs chromium").stdout)
        .unwrap();
    dom.rsplit_once("FOUND ").unwrap().1.split_once(" END").unwrap().0.to_owned()
}

/// Whether the page shows [`MARKUP`] as text, and has no element that loads anything.
pub fn keeps_markup_as_text(folder: &Folder, page: &str) -> bool {
    let script = format!(
        "return document.body.textContent.split({MARKUP:?}).length > 1 && !document.querySelector('[src], link, iframe')"
    );
    evaluate(folder, page, &script) == "true"
}

#[test]
fn a_counterexample_can_be_stepped_through_and_markup_stays_text() {
    let (folder, name) = (Folder::new(), format!("{MARKUP}.py"));
    folder.write(&name, "print('0 </pre><script>document.title=1</script>')");
    folder.run(&format!("judge rotate3x3 '{name}' --html out.html")).says(1, "WA");
    assert!(keeps_markup_as_text(&folder, "out.html"));
    let stepping = "const shown = () => document.querySelector('.frame:not([hidden]) table').textContent.trim();
        const [back, , next] = document.querySelector('.stepper nav').children, seen = [shown()];
        while (!next.disabled) next.click(), seen.push(shown());
        back.click();
        return [document.title, ...seen, shown(), document.querySelectorAll('.mark').length, document.querySelectorAll('.bars tr').length].join()";
    assert_eq!(
        evaluate(&folder, "out.html", stepping),
        "\"Rotating Grid,152463789,165432789,136425789,123456789,136425789,21,17\""
    );
}

#[test]
fn every_page_keeps_markup_as_text_and_replaces_only_its_own_file() {
    let folder = Folder::new();
    folder.write("p/problem.toml", format!("format = 1\ntitle = {MARKUP:?}\n[puzzle]\ngoal = \"<b> &lt; 3\"\nmoves = [{{ shift = \"rows\", name = {MARKUP:?} }}]"));
    folder.write(&format!("p/solutions/accepted/{MARKUP}.py"), "print(9)");
    for (command, code) in [("analyze", 0), ("audit", 0), ("verify", 1)] {
        folder.run(&format!("{command} p --html out.html")).says(code, "");
        assert!(keeps_markup_as_text(&folder, "out.html"), "{command}");
    }
    folder
        .write("mine.html", "<p>mine")
        .run("analyze p --html mine.html")
        .says(2, "fewest did not write it");
    assert_eq!(folder.read("mine.html"), "<p>mine");
}
