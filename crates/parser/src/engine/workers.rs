//! Lends each calling thread a worker of its own, such as a session, which serves one call at a time.

use std::thread::{self, ThreadId};

use parking_lot::{Condvar, Mutex};

use crate::Result;

/// Workers are made as calls overlap, up to one per core: more would only cost memory.
pub struct Workers<T> {
    shelf: Mutex<Shelf<T>>,
    returned: Condvar,
    limit: usize,
}

struct Shelf<T> {
    /// Each with the thread that used it last, whose cache still holds it.
    idle: Vec<(ThreadId, T)>,
    lent: usize,
}

/// Gives a worker's place back, also when making or using it fails.
struct Loan<'a, T> {
    workers: &'a Workers<T>,
    borrower: ThreadId,
    worker: Option<T>,
}

impl<T> Workers<T> {
    pub fn per_core() -> Self {
        Self::new(thread::available_parallelism().map_or(1, usize::from))
    }

    pub fn new(limit: usize) -> Self {
        Self { shelf: Mutex::new(Shelf { idle: Vec::new(), lent: 0 }), returned: Condvar::new(), limit }
    }

    /// No lock is held during `make` or `work`.
    pub fn with<R>(
        &self,
        make: impl FnOnce() -> Result<T>,
        work: impl FnOnce(&mut T) -> Result<R>,
    ) -> Result<R> {
        let mut loan = self.borrow();
        match &mut loan.worker {
            Some(worker) => work(worker),
            none => work(none.insert(make()?)),
        }
    }

    fn borrow(&self) -> Loan<'_, T> {
        let borrower = thread::current().id();
        let mut shelf = self.shelf.lock();
        self.returned.wait_while(&mut shelf, |shelf| shelf.lent == self.limit);
        shelf.lent += 1;
        let own = shelf.idle.iter().position(|(last, _)| *last == borrower);
        let worker = own.or(shelf.idle.len().checked_sub(1)).map(|index| shelf.idle.swap_remove(index).1);
        Loan { workers: self, borrower, worker }
    }
}

impl<T> Drop for Loan<'_, T> {
    fn drop(&mut self) {
        let mut shelf = self.workers.shelf.lock();
        shelf.idle.extend(self.worker.take().map(|worker| (self.borrower, worker)));
        shelf.lent -= 1;
        self.workers.returned.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{
        Barrier,
        atomic::{AtomicUsize, Ordering::SeqCst},
    };

    use super::*;
    use crate::Error;

    #[test]
    fn calls_overlap_up_to_the_limit() {
        let (workers, made, meeting) = (Workers::new(2), AtomicUsize::new(0), Barrier::new(2));
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    workers.with(|| Ok(made.fetch_add(1, SeqCst)), |_| Ok(meeting.wait())).unwrap()
                });
            }
        });
        assert_eq!(made.into_inner(), 2);
    }

    #[test]
    fn a_failure_gives_its_place_back() {
        let workers = Workers::new(1);
        assert!(workers.with(|| Err(Error::engine("no memory")), |_| Ok(())).is_err());
        assert_eq!(workers.with(|| Ok(7), |worker| Ok(*worker)).unwrap(), 7);
    }
}
