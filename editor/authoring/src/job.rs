//! Slow work on a thread of its own, which the editor looks in on.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use content::Problem;
use playthrough::Headway;

/// A panic in `work` becomes an error, since the terminal that it is printed in may be unseen.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let fixed = panic.downcast_ref::<&str>().copied();
        let cause = fixed.or(panic.downcast_ref::<String>().map(String::as_str));
        Problem::error(format!(
            "a bug in the editor stopped some work: {}",
            cause.unwrap_or("it gave no reason")
        ))
        .help("the room is unchanged")
    })
}

/// Dropping it cancels the work.
pub struct Job<T> {
    headway: Arc<Headway>,
    answer: Receiver<Result<T, Problem>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn begin(work: impl FnOnce(&Headway) -> T + Send + 'static) -> Self {
        let (headway, (send, answer)) = (Arc::<Headway>::default(), channel());
        let shared = headway.clone();
        std::thread::spawn(move || send.send(guarded(|| work(&shared))));
        Self { headway, answer }
    }

    /// The answer once there is one, or an error if the work panicked. The job is then gone from `slot`.
    pub fn finished(slot: &mut Option<Self>) -> Result<Option<T>, Problem> {
        let answer = slot.as_ref().and_then(|job| job.answer.try_recv().ok());
        slot.take_if(|_| answer.is_some());
        answer.transpose()
    }

    pub fn headway(&self) -> &Headway {
        &self.headway
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.headway.cancel();
    }
}
