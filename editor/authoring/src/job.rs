//! Slow work on a thread of its own, which the editor looks in on.

use std::sync::Arc;

use content::{Problem, Task};
use playthrough::Progress;

/// Dropping it cancels the work.
pub struct Job<T> {
    progress: Arc<Progress>,
    task: Task<T>,
}

impl<T: Send + 'static> Job<T> {
    pub fn begin(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Arc::<Progress>::default();
        let shared = progress.clone();
        let task = Task::spawn("some of the editor's work", move || work(&shared));
        Self { progress, task }
    }

    /// The answer once there is one, or an error if the work panicked. The job is then gone from `slot`.
    pub fn finished(slot: &mut Option<Self>) -> Result<Option<T>, Problem> {
        let answer = slot.as_mut().and_then(|job| job.task.poll());
        slot.take_if(|_| answer.is_some());
        (answer.transpose()).map_err(|bug| bug.help("the room is unchanged"))
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
