//! Shares a list of jobs out among the processor's cores.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{Mutex, mpsc};
use std::thread;

/// Runs `work` on every item, and hands the results to `take` in the order of the items. An error from it ends the work.
pub fn in_order<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(&T, R) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (queue, work) = (&Mutex::new(items.iter().enumerate()), &work);
    thread::scope(|scope| {
        let (results, finished) = mpsc::channel();
        for results in vec![results; thread::available_parallelism().map_or(1, NonZero::get)] {
            let mut mine = std::iter::from_fn(|| queue.lock().ok()?.next());
            let run = move || mine.try_for_each(|(place, item)| results.send((place, work(item))).ok());
            thread::Builder::new().spawn_scoped(scope, run)?;
        }
        let (mut early, mut next) = (BTreeMap::new(), 0);
        for (place, result) in finished {
            early.insert(place, result);
            while let Some(result) = early.remove(&next) {
                take(&items[next], result)?;
                next += 1;
            }
        }
        Ok(())
    })
}
