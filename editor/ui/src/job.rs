//! Slow work on a thread of its own, which the editor looks in on.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use playthrough::Headway;

/// Dropping it cancels the work.
pub struct Job<T> {
    headway: Arc<Headway>,
    answer: Receiver<T>,
}

impl<T: Send + 'static> Job<T> {
    pub fn begin(work: impl FnOnce(&Headway) -> T + Send + 'static) -> Self {
        let (headway, (send, answer)) = (Arc::<Headway>::default(), channel());
        let shared = headway.clone();
        std::thread::spawn(move || send.send(work(&shared)));
        Self { headway, answer }
    }

    /// The answer, once there is one. The job is then gone from `slot`.
    pub fn finished(slot: &mut Option<Self>) -> Option<T> {
        let answer = slot.as_ref()?.answer.try_recv();
        slot.take_if(|_| !matches!(answer, Err(TryRecvError::Empty)));
        answer.ok()
    }

    pub fn bar(&self) -> egui::ProgressBar {
        let (done, total) = self.headway.count();
        egui::ProgressBar::new(done as f32 / total.max(1) as f32).text(format!("{done} of {total}"))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.headway.cancel();
    }
}
