//! The calls that concern the whole process, which a front end's `main` makes.

use crate::error::AppError;

/// Must come first in `main`. Sandboxes are supervised by further copies of the executable; in
/// such a copy, this does that work and never returns.
pub fn serve_sandbox_if_asked() {
    fewest_sandbox::serve_if_asked();
}

/// Makes a write past `ulimit -f` an error that can be reported. Otherwise it kills the process.
pub fn survive_file_size_limit() {
    fewest_sandbox::survive_file_size_limit();
}

/// Sets how many threads all searches share. It can be done once, before the first search.
/// Otherwise they use every core.
pub fn set_search_threads(threads: usize) -> Result<(), AppError> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
    builder.build_global().map_err(AppError::Threads)
}

/// The bytes of memory that this process holds besides its code, if the system tells.
pub fn memory_held() -> Option<u64> {
    fewest_sandbox::own_memory()
}

/// Ends every sandbox and removes every temporary file, whatever other threads are doing.
/// The process must then exit, since those threads may be blocked for ever.
pub fn abandon_all_work() {
    fewest_sandbox::close_all();
    fewest_files::remove_all_scratch();
}
