//! The scheduler: order, shares of memory, streaming and stopping.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, mpsc};

use keymaze::frontend::Share;
use keymaze::{
    Batch, Error, ErrorKind, Level, Limits, MendOptions, Objective, Play, Stop, Verdict, analyze, check,
    mend, solve, why_unsolvable,
};
use serde_json::json;

use crate::common::OBJECTIVES;
use crate::common::random::Random;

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
fn only_a_job_that_is_refused_memory_runs_again_alone_with_all_of_it() {
    let running = AtomicUsize::new(0);
    let work = move |job: usize, share: &Share| {
        let runs = AtomicUsize::new(0);
        share.run(|limits| {
            let others = running.fetch_add(1, SeqCst);
            std::thread::yield_now();
            let fits = limits.allows(if job.is_multiple_of(5) { 4000 } else { 1000 });
            (fits, runs.fetch_add(1, SeqCst) + 1, others + running.fetch_sub(1, SeqCst) - 1)
        })
    };
    let found = results(Batch::new(4, &Limits::default().with_memory(4000)), 500, work).unwrap();
    for (job, (fits, runs, others)) in found.into_iter().enumerate() {
        assert!(fits, "job {job}");
        if job.is_multiple_of(5) {
            assert_eq!((runs, others), (2, 0), "job {job}");
        } else {
            assert_eq!(runs, 1, "job {job}");
        }
    }
}

#[test]
fn a_job_that_sizes_its_work_by_the_memory_gets_all_of_it() {
    let work = |_, share: &Share| share.run(|limits| limits.shared_by(2).memory());
    assert_eq!(results(Batch::new(4, &Limits::default().with_memory(4000)), 3, work).unwrap(), [2000; 3]);
}

#[test]
fn a_run_whose_result_will_be_dropped_is_cancelled() {
    let (level, (sender, stops)): (Level, _) = ("@.$".parse().unwrap(), mpsc::channel());
    let work = move |_, share: &Share| {
        share.run(|limits| {
            limits.allows(1 << 20);
            sender.send(check(&level, limits).err().and_then(|error| error.stop())).unwrap();
        })
    };
    results(Batch::new(2, &Limits::default().with_memory(1 << 20)), 1, work).unwrap();
    assert_eq!(Vec::from_iter(stops), [Some(Stop::Cancelled), None]);
}

/// One of the questions that the commands put to a level, answered as text.
fn answer(level: &Level, question: usize, limits: &Limits) -> String {
    let mut one_edit = MendOptions::default();
    one_edit.edits = 1;
    match question {
        0 => format!("{:?}", analyze(level, limits)),
        1 => format!("{:?}", check(level, limits)),
        2 => format!("{:?}", mend(level, one_edit, limits)),
        3 => format!("{:?}", Play::new(level).advice(limits)),
        4 => format!("{:?}", why_unsolvable(level, limits)),
        _ => format!("{:?}", solve(level, OBJECTIVES[question - 5], limits)),
    }
}

#[test]
fn no_result_depends_on_the_number_of_threads() {
    const QUESTIONS: usize = 5 + OBJECTIVES.len();
    let mut changed_unnoticed = 0;
    for seed in 0..150 {
        let random = &mut Random::new(seed);
        let mut written = if seed % 2 == 0 { random.any_level() } else { random.version_2_level() };
        written["expect"] = json!({"softlocks": 0});
        let level: Level = written.to_string().parse().unwrap();
        let limits = Limits::default().with_memory(random.between(4, 8) << random.between(10, 15));
        let threads = random.pick(&[2, 3, 8, 16]);

        let answers =
            |limits| Vec::from_iter((0..QUESTIONS).map(|question| answer(&level, question, limits)));
        let one_share = limits.shared_by(threads);
        let (alone, within_a_share) = (answers(&limits), answers(&one_share));
        let is_changed_unnoticed =
            |(whole, part): &(&String, String)| *whole != part && !part.contains("Memory");
        changed_unnoticed += alone.iter().zip(within_a_share).filter(is_changed_unnoticed).count();

        let work = move |question, share: &Share| share.run(|limits| answer(&level, question, limits));
        assert_eq!(results(Batch::new(threads, &limits), QUESTIONS, work).unwrap(), alone, "seed {seed}");
    }
    // These are the answers that a share alters with no word of a limit.
    assert!(changed_unnoticed >= 10, "{changed_unnoticed}");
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
        sender.send(share.run(until_stopped)).unwrap();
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
