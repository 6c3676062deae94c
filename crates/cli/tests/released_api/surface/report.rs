//! Every public item of `fewest_report`.

use std::collections::BTreeMap;
use std::fmt::Display;

use fewest_check::{Analysis, Proof};
use fewest_contest::Entry;
use fewest_generate::Audit;
use fewest_judge::{SolutionResult, Verification};
use fewest_problem::{Problem, Statement, Verdict};
use fewest_report::{Layers, Page, Scoreboard, Standing, is_junit, is_page, junit};

use super::any;

fn functions_and_constants() {
    let _: fn(&[u8]) -> bool = is_junit;
    let _: fn(&[Verification], &[(String, String)]) -> String = junit;
    let _: fn(&[u8]) -> bool = is_page;
}

fn page_type() {
    implements!(Page: Display + askama::Template + Send + Sync);
    let _: fn(&str, &str) -> Page = Page::new;
    let _: for<'a> fn(&'a mut Page, &Scoreboard) -> &'a mut Page = Page::scoreboard;
    let _: for<'a> fn(&'a mut Page, &str, &[String]) -> &'a mut Page = Page::remarks;
    let _: for<'a> fn(&'a mut Page, &str, &Entry) -> &'a mut Page = Page::entry;
    let _: for<'a> fn(&'a mut Page, &[SolutionResult]) -> &'a mut Page = Page::solutions;
    let _: for<'a> fn(&'a mut Page, &Verification) -> &'a mut Page = Page::verification;
    let _: for<'a> fn(&'a mut Page, Layers) -> &'a mut Page = Page::layers;
    let _: for<'a> fn(&'a mut Page, &Analysis, Option<&Proof>) -> &'a mut Page = Page::analysis;
    let _: for<'a> fn(&'a mut Page, &Audit) -> &'a mut Page = Page::audit;
    let _: fn(&Problem, &Statement, &[(String, String)]) -> Page = Page::statement;
}

fn scoreboard_type() {
    implements!(Scoreboard: Display + askama::Template + Send + Sync);
    let _: fn(Vec<String>, Vec<Standing>) -> Scoreboard = Scoreboard::new;
    let _: fn(&Scoreboard) -> &[(usize, Standing)] = Scoreboard::rows;
    let _: fn(&Scoreboard) -> Vec<u8> = Scoreboard::csv;
}

fn standing_type() {
    implements!(Standing: Send + Sync);
    let _ = Standing {
        name: any::<String>(),
        page: any::<String>(),
        scores: any::<Vec<Result<(f64, Verdict), &'static str>>>(),
        notes: any::<Vec<String>>(),
    };
    let _: fn(&Standing) -> f64 = Standing::total;
}

fn layers_type() {
    implements!(Layers: Display + askama::Template + Send + Sync);
    let _ = Layers { boards: any::<Vec<u64>>(), cases: any::<BTreeMap<Option<u32>, u64>>() };
}
