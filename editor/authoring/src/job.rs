//! Slow work on a thread of its own, which the editor looks in on.

use std::sync::Arc;

use content::{Problem, Task};
use playthrough::Headway;

/// Dropping it cancels the work.
pub struct Job<T> {
    headway: Arc<Headway>,
    task: Task<T>,
}

impl<T: Send + 'static> Job<T> {
    pub fn begin(work: impl FnOnce(&Headway) -> T + Send + 'static) -> Self {
        let headway = Arc::<Headway>::default();
        let shared = headway.clone();
        let task = Task::spawn("some of the editor's work", move || work(&shared));
        Self { headway, task }
    }

    /// The answer once there is one, or an error if the work panicked. The job is then gone from `slot`.
    pub fn finished(slot: &mut Option<Self>) -> Result<Option<T>, Problem> {
        let answer = slot.as_mut().and_then(|job| job.task.poll());
        slot.take_if(|_| answer.is_some());
        (answer.transpose()).map_err(|bug| bug.help("the room is unchanged"))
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
