//! `judge`: building, running and scoring solutions, once or whenever they change.

mod choice;
pub(crate) mod report;
pub(crate) mod request;
pub(crate) mod session;
mod stamp;

use std::path::Path;

use fewest_judge::SolutionResult;

use crate::app::App;
use crate::commands::judge::report::JudgeReport;
use crate::commands::judge::request::JudgeRequest;
use crate::commands::judge::session::JudgeSession;
use crate::error::AppError;

/// Judges each solution once, and passes its path and result to `on_result` as soon as it is known.
/// To judge again when files change, use a [`JudgeSession`].
pub fn judge(
    app: &App,
    request: JudgeRequest,
    on_result: impl FnMut(&Path, &SolutionResult),
) -> Result<JudgeReport, AppError> {
    JudgeSession::prepare(app, request)?.run(on_result)
}
