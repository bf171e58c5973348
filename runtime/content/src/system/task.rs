//! Work on another thread. A panic there becomes a [`Problem`], since the terminal that it is
//! printed in may be unseen.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::JoinHandle;

use crate::diagnostics::problem::Problem;

/// `what` names the work for the user, as in "checking the room". A thread that takes many jobs
/// calls this for each, so that one bad job doesn't end the rest.
pub fn catch_panic<T>(what: &str, work: impl FnOnce() -> T) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let fixed = panic.downcast_ref::<&str>().copied();
        let cause = fixed.or(panic.downcast_ref::<String>().map(String::as_str));
        Problem::error(format!(
            "a bug in Night Falls stopped {what}: {}",
            cause.unwrap_or("it gave no reason")
        ))
    })
}

/// A thread, and what comes of it. If this is dropped, the thread runs on.
pub struct Task<T>(Option<Result<JoinHandle<Result<T, Problem>>, Problem>>);

impl<T: Send + 'static> Task<T> {
    /// `what` is as for [`catch_panic`].
    pub fn spawn(what: &'static str, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let thread = std::thread::Builder::new().name(what.into());
        let spawned = thread.spawn(move || catch_panic(what, work));
        Self(Some(spawned.map_err(|error| {
            Problem::error(format!("can't start a thread for {what}: {error}"))
        })))
    }
}

impl<T> Task<T> {
    /// The outcome, if the work has ended. It is given once.
    pub fn poll(&mut self) -> Option<Result<T, Problem>> {
        match &self.0 {
            Some(Ok(thread)) if !thread.is_finished() => None,
            _ => self.wait(),
        }
    }

    /// Waits for the work to end. `None` if its outcome has been given already.
    pub fn wait(&mut self) -> Option<Result<T, Problem>> {
        let outcome = |thread: JoinHandle<_>| thread.join().expect("its panics are caught");
        Some(self.0.take()?.and_then(outcome))
    }

    /// Why the work has ended, if it panicked or never began. It is given once.
    pub fn failure(&mut self) -> Option<Problem> {
        self.poll()?.err()
    }
}
