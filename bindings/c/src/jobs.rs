//! Threads: a pool of ours, or the engine's own.

use std::any::Any;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, PoisonError};

use zaroff::{Jobs, Serial, Threads};

use crate::ffi::{ZaroffStatus, create, guard, invalid, need};

/// Threads for the calls that can share their work. They never change a result. Where null is
/// given, all work stays on the calling thread.
pub struct ZaroffJobs(Box<dyn Jobs + Send>);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_jobs_free(jobs: Option<Box<ZaroffJobs>>) {
    drop(jobs);
}

pub(crate) fn jobs_or_serial(jobs: Option<&ZaroffJobs>) -> &dyn Jobs {
    jobs.map_or(&Serial, |jobs| &*jobs.0)
}

/// Makes a pool that works on 1 to 1,024 threads, of which the calling thread is one.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_jobs_threads(
    count: usize,
    out_jobs: Option<&mut MaybeUninit<Option<Box<ZaroffJobs>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_jobs = need("out_jobs", out_jobs)?.write(None);
        create(out_jobs, ZaroffJobs(Box::new(Threads::new(count)?)))
    })
}

/// One worker's share of a call.
pub type ZaroffWork = unsafe extern "C" fn(context: *mut c_void, worker: usize);

/// Must call `work(context, worker)` once for each worker below `workers`, in any order or all at
/// once, and return when every call has. It must not throw.
pub type ZaroffRun = Option<
    unsafe extern "C" fn(user: *mut c_void, workers: usize, work: ZaroffWork, context: *mut c_void),
>;

struct HostJobs {
    workers: usize,
    run: unsafe extern "C" fn(*mut c_void, usize, ZaroffWork, *mut c_void),
    user: *mut c_void,
}

// SAFETY: `user` is only handed back to `run`, which the caller promises any thread may call.
unsafe impl Send for HostJobs {}
// SAFETY: as for `Send`.
unsafe impl Sync for HostJobs {}

struct Task<'a> {
    work: &'a (dyn Fn(usize) + Sync),
    /// A panic may not unwind through the engine, so it waits here for the calling thread.
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

unsafe extern "C" fn do_share(context: *mut c_void, worker: usize) {
    // SAFETY: `context` is the task in `HostJobs::run`, which does not return before this call has.
    let task = unsafe { &*context.cast::<Task>() };
    if let Err(panic) = catch_unwind(AssertUnwindSafe(|| (task.work)(worker))) {
        *task.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(panic);
    }
}

impl Jobs for HostJobs {
    fn workers(&self) -> usize {
        self.workers
    }

    fn run(&self, work: &(dyn Fn(usize) + Sync)) {
        let task = Task { work, panic: Mutex::default() };
        // SAFETY: the caller promises that `run` keeps the contract of its type.
        unsafe {
            (self.run)(self.user, self.workers, do_share, (&raw const task).cast_mut().cast())
        };
        if let Some(panic) = task.panic.into_inner().unwrap_or_else(PoisonError::into_inner) {
            resume_unwind(panic);
        }
    }
}

/// Uses the engine's own job system, with 1 to 1,024 workers. `run` is given `user`, on whichever
/// thread makes a call with these jobs. Both are kept, and must last until the jobs are freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_jobs_custom(
    workers: usize,
    run: ZaroffRun,
    user: *mut c_void,
    out_jobs: Option<&mut MaybeUninit<Option<Box<ZaroffJobs>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_jobs = need("out_jobs", out_jobs)?.write(None);
        if !(1..=1024).contains(&workers) {
            return Err(invalid(format!("there must be 1 to 1,024 workers, not {workers}")));
        }
        create(out_jobs, ZaroffJobs(Box::new(HostJobs { workers, run: need("run", run)?, user })))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    unsafe extern "C" fn in_turn(
        _: *mut c_void,
        workers: usize,
        work: ZaroffWork,
        context: *mut c_void,
    ) {
        // SAFETY: each worker is called once, with the context that was given.
        (0..workers).for_each(|worker| unsafe { work(context, worker) });
    }

    #[test]
    fn a_panic_in_the_engines_jobs_comes_back_as_a_status() {
        let jobs = HostJobs { workers: 2, run: in_turn, user: std::ptr::null_mut() };
        let status = guard(|| {
            jobs.run(&|worker| assert_eq!(worker, 0));
            Ok(())
        });
        assert_eq!(status, ZaroffStatus::Internal);
    }
}
