//! Work that could be felt runs on other threads. Only the latest job of each kind is answered.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

use super::Controller;

/// A disk that does not answer must not keep the program from ending.
const LONGEST_LAST_EXPORT: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Job {
    Deal,
    Hint,
    Odds,
    Guesses,
    Drill,
    OwnDrills,
    Open,
    Export,
    Dialog,
}

type Work = Box<dyn FnOnce() + Send>;
type Answer = Box<dyn FnOnce(&mut Controller) + Send>;

pub struct Jobs {
    workers: BTreeMap<Job, Sender<Work>>,
    awaited: BTreeMap<Job, Receiver<Answer>>,
    doorbell: (async_channel::Sender<()>, async_channel::Receiver<()>),
}

impl Default for Jobs {
    fn default() -> Self {
        Self { workers: BTreeMap::new(), awaited: BTreeMap::new(), doorbell: async_channel::bounded(1) }
    }
}

impl Jobs {
    /// Runs `work` on another thread, and then `finish` on this one, unless the job was cancelled or replaced.
    pub fn start<T: Send + 'static>(
        &mut self,
        job: Job,
        work: impl FnOnce() -> T + Send + 'static,
        finish: impl FnOnce(&mut Controller, T) + Send + 'static,
    ) {
        let ((answer, awaited), ring) = (mpsc::channel::<Answer>(), self.ringer());
        self.awaited.insert(job, awaited);
        let work = Box::new(move || {
            let outcome = work();
            _ = answer.send(Box::new(move |controller| finish(controller, outcome)));
            ring();
        });
        // If the system gives no thread, the work comes back and is done here.
        if let Err(mpsc::SendError(work)) = self.workers.entry(job).or_insert_with(spawn_worker).send(work) {
            work();
        }
    }

    pub fn cancel(&mut self, job: Job) {
        self.awaited.remove(&job);
    }

    /// Cancels a job that may never end, so that the next of its kind gets a thread of its own.
    pub fn abandon(&mut self, job: Job) {
        self.workers.remove(&job);
        self.cancel(job);
    }

    /// Rings the doorbell from any thread.
    pub fn ringer(&self) -> impl Fn() + Send + use<> {
        let bell = self.doorbell.0.clone();
        // If it is ringing already, one visit will take every answer.
        move || _ = bell.try_send(())
    }

    fn next_answer(&mut self) -> Option<Answer> {
        let mut answer = None;
        self.awaited.retain(|_, awaited| {
            answer.is_some()
                || match awaited.try_recv() {
                    Err(TryRecvError::Empty) => true,
                    ended => {
                        answer = ended.ok();
                        false
                    }
                }
        });
        answer
    }
}

fn spawn_worker() -> Sender<Work> {
    let (sender, queue) = mpsc::channel::<Work>();
    _ = std::thread::Builder::new().spawn(move || {
        while let Ok(oldest) = queue.recv() {
            let latest = queue.try_iter().last().unwrap_or(oldest);
            latest();
        }
    });
    sender
}

impl Controller {
    /// It rings when [`Self::take_answers`] has something to take.
    pub fn doorbell(&self) -> async_channel::Receiver<()> {
        self.jobs.doorbell.1.clone()
    }

    /// Rings the doorbell from any thread, for news that a front end keeps itself.
    pub fn ringer(&self) -> impl Fn() + Send + use<> {
        self.jobs.ringer()
    }

    pub fn take_answers(&mut self) {
        while let Some(answer) = self.jobs.next_answer() {
            answer(self);
            // What follows from one answer can make the next one stale.
            self.settle();
        }
        self.take_store_replies();
    }

    pub fn is_doing(&self, job: Job) -> bool {
        self.jobs.awaited.contains_key(&job)
    }

    /// Whether an answer is still to come.
    pub fn is_busy(&self) -> bool {
        !self.jobs.awaited.is_empty() || self.store_is_busy()
    }

    /// Call it before the program ends.
    pub fn finish(&mut self) {
        let export = self.jobs.awaited.remove(&Job::Export);
        if let Some(answer) = export.and_then(|awaited| awaited.recv_timeout(LONGEST_LAST_EXPORT).ok()) {
            answer(self);
        }
        self.save_now();
    }

    /// For when the system is about to end the process. Nothing is saved after it.
    pub fn finish_and_wait(&mut self) {
        self.finish();
        self.rescue().inspect(|rescue| rescue.save_and_wait());
    }
}
