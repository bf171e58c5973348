//! Work on another thread gives its answer or its fault, once.

use std::sync::mpsc::channel;

use authoring::Job;
use content::Problem;

fn wait_for(slot: &mut Option<Job<u8>>) -> Result<Option<u8>, Problem> {
    loop {
        let answer = Job::finished(slot);
        if slot.is_none() {
            return answer;
        }
        std::thread::yield_now();
    }
}

#[test]
fn a_job_stays_until_it_has_answered() {
    let (send, wanted) = channel();
    let mut slot = Some(Job::begin(move |_| wanted.recv().unwrap()));
    assert_eq!(Job::finished(&mut slot).unwrap(), None);
    assert!(slot.is_some());
    send.send(7).unwrap();
    assert_eq!(wait_for(&mut slot).unwrap(), Some(7));
}

#[test]
fn a_job_that_panics_ends_with_an_error_that_names_the_cause() {
    let count = 3;
    for (job, cause) in [
        (Job::begin(|_| panic!("no floor")), "no floor"),
        (Job::begin(move |_| panic!("{count} floors")), "3 floors"),
    ] {
        let message = wait_for(&mut Some(job)).unwrap_err().message;
        assert!(message.ends_with(cause), "{message}");
    }
}
