//! The scheduler: order, shares of memory, streaming and stopping.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, mpsc};

use keymaze::{Batch, Error, ErrorKind, Level, Limits, Objective, Share, Stop, Verdict, solve};

fn results<R: Send + 'static>(
    batch: Batch,
    count: usize,
    work: impl Fn(usize, &Share) -> R + Send + Sync + 'static,
) -> Result<Vec<R>, Error> {
    let mut all = Vec::new();
    let keep = |some| {
        all.extend(some);
        Ok(())
    };
    batch.run(0..count, |_| true, work, keep).map(|()| all)
}

#[test]
fn results_keep_the_order_of_the_jobs() {
    for (threads, count) in [(0, 5000), (1, 5000), (7, 5000), (7, 3), (7, 0)] {
        let found = results(Batch::new(threads, &Limits::default()), count, |job, _| job).unwrap();
        assert!(found.into_iter().eq(0..count), "{threads} threads, {count} jobs");
    }
}

#[test]
fn a_job_that_lacks_memory_runs_again_alone_with_all_of_it() {
    let running = AtomicUsize::new(0);
    let work = move |job: usize, share: &Share| {
        let attempt = |limits: &Limits| {
            let others = running.fetch_add(1, SeqCst);
            std::thread::yield_now();
            (limits.memory(), others + running.fetch_sub(1, SeqCst) - 1)
        };
        share.run(attempt, |&(memory, _)| job.is_multiple_of(5) && memory < 4000)
    };
    let found = results(Batch::new(4, &Limits::default().with_memory(4000)), 500, work).unwrap();
    for (job, (memory, others)) in found.into_iter().enumerate() {
        assert!(
            if job.is_multiple_of(5) { (memory, others) == (4000, 0) } else { memory == 1000 },
            "job {job}"
        );
    }
}

/// A scheduler that fails this test, or one of the next two, waits for ever.
#[test]
fn with_a_backlog_no_job_waits_for_a_slow_one() {
    for slow in [0, 1990, 1998] {
        let meeting = Barrier::new(2);
        let work = move |job, _: &Share| (job == slow || job == 1999) && meeting.wait().is_leader();
        let found = results(Batch::new(2, &Limits::default()).with_backlog(2000), 2000, work).unwrap();
        assert_eq!(found.iter().filter(|&&has_led| has_led).count(), 1);
    }
}

#[test]
fn a_result_does_not_wait_for_a_job_that_is_not_ready() {
    for threads in [0, 3] {
        let (sender, jobs) = mpsc::channel();
        sender.send(0).unwrap();
        let (mut sender, mut all) = (Some(sender), Vec::new());
        let answer = |some: Vec<u32>| {
            for result in some {
                all.push(result);
                sender.take_if(|_| result == 20);
                sender.iter().for_each(|sender| sender.send(result + 1).unwrap());
            }
            Ok::<_, Error>(())
        };
        Batch::new(threads, &Limits::default())
            .run(jobs.into_iter(), |_| false, |job, _| job, answer)
            .unwrap();
        assert!(all.into_iter().eq(0..=20));
    }
}

#[test]
fn stopping_cancels_the_jobs_in_progress() {
    let level: Level = "@.*.$".parse().unwrap();
    let ((sender, stops), started) = (mpsc::channel(), Arc::new(Barrier::new(2)));
    let has_started = Arc::clone(&started);
    let work = move |_, share: &Share| {
        started.wait();
        let until_stopped = |limits: &Limits| loop {
            if let Verdict::Limit(partial) = solve(&level, Objective::Turns, limits).unwrap() {
                break partial.stop;
            }
        };
        sender.send(share.run(until_stopped, |_| false)).unwrap();
    };
    let stop = |some: Vec<()>| {
        assert!(some.is_empty());
        has_started.wait();
        Err(Error::from(Stop::Time))
    };
    let error = Batch::new(1, &Limits::default()).run(0..1, |_| true, work, stop).unwrap_err();
    assert_eq!((error.stop(), stops.recv()), (Some(Stop::Time), Ok(Stop::Cancelled)));
}

#[test]
fn a_panic_in_a_worker_is_an_error() {
    let found = results(Batch::new(3, &Limits::default()), 1000, |job, _| assert_ne!(job, 700));
    assert_eq!(found.unwrap_err().kind(), ErrorKind::Internal);
}
