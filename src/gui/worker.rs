//! Work that could be felt runs on other threads, and only the latest request of each kind is answered.

use std::cell::RefCell;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use slint::{Timer, TimerMode};

use super::App;

/// Most answers come within this, and then show in the same frame as the click.
const PATIENCE: Duration = Duration::from_millis(4);
const LAST_WAIT: Duration = Duration::from_secs(10);
const POLL: Duration = Duration::from_millis(10);

type Job = Box<dyn FnOnce() + Send>;
type Answer = Box<dyn FnOnce(&App) + Send>;

#[derive(Clone, Copy)]
pub enum Work {
    Deal,
    Hint,
    Odds,
    Guesses,
    Open,
    Export,
    Dialog,
}

#[derive(Default)]
struct Lane {
    jobs: RefCell<Option<Sender<Job>>>,
    answer: RefCell<Option<Receiver<Answer>>>,
}

#[derive(Default)]
pub struct Workers {
    lanes: [Lane; Work::Dialog as usize + 1],
    poll: Timer,
}

fn spawn_worker() -> Sender<Job> {
    let (sender, jobs) = mpsc::channel::<Job>();
    // If no thread can be had, `jobs` is dropped and sending hands each job back.
    _ = std::thread::Builder::new().spawn(move || {
        while let Ok(job) = jobs.recv() {
            jobs.try_iter().last().unwrap_or(job)();
        }
    });
    sender
}

impl App {
    /// Runs `job` on another thread, then `finish` on this one unless the work was cancelled or replaced.
    pub(super) fn start_work<T: Send + 'static>(
        &self,
        work: Work,
        job: impl FnOnce() -> T + Send + 'static,
        finish: fn(&Self, T),
    ) {
        let lane = &self.workers.lanes[work as usize];
        let (sender, receiver) = mpsc::channel::<Answer>();
        lane.answer.replace(Some(receiver));
        let job = Box::new(move || {
            let outcome = job();
            _ = sender.send(Box::new(move |app| finish(app, outcome)));
        });
        if let Err(mpsc::SendError(job)) = lane.jobs.borrow_mut().get_or_insert_with(spawn_worker).send(job) {
            job();
        }
        self.collect(lane, PATIENCE);
        self.workers.poll.start(TimerMode::Repeated, POLL, self.action(Self::poll_workers));
        self.show_work();
    }

    pub(super) fn cancel_work(&self, work: Work) {
        self.workers.lanes[work as usize].answer.take();
        self.show_work();
    }

    /// Cancels work that may never return, so that the next of its kind gets a thread of its own.
    #[cfg(feature = "desktop")]
    pub(super) fn abandon_work(&self, work: Work) {
        self.workers.lanes[work as usize].jobs.take();
        self.cancel_work(work);
    }

    /// For work that must not be cut off when the program ends.
    pub(super) fn wait_for(&self, work: Work) {
        self.collect(&self.workers.lanes[work as usize], LAST_WAIT);
    }

    pub(super) fn is_doing(&self, work: Work) -> bool {
        self.workers.lanes[work as usize].answer.borrow().is_some()
    }

    /// Whether an answer is still to come.
    pub fn is_busy(&self) -> bool {
        self.is_working() || self.store_is_busy()
    }

    /// Takes the answers that are ready, without waiting for the timers that usually do.
    pub fn take_answers(&self) {
        self.poll_workers();
        self.take_replies();
    }

    fn is_working(&self) -> bool {
        self.workers.lanes.iter().any(|lane| lane.answer.borrow().is_some())
    }

    fn poll_workers(&self) {
        self.workers.lanes.iter().for_each(|lane| self.collect(lane, Duration::ZERO));
        self.show_work();
    }

    fn collect(&self, lane: &Lane, patience: Duration) {
        let Some(receiver) = lane.answer.take() else { return };
        match receiver.recv_timeout(patience) {
            Ok(answer) => answer(self),
            Err(RecvTimeoutError::Timeout) => *lane.answer.borrow_mut() = Some(receiver),
            Err(RecvTimeoutError::Disconnected) => {}
        }
    }

    fn show_work(&self) {
        self.global().set_placing_bombs(self.is_doing(Work::Deal));
        self.advisor().set_thinking(self.is_doing(Work::Hint));
        self.sharing().set_choosing(self.is_doing(Work::Dialog));
        if !self.is_working() {
            self.workers.poll.stop();
        }
    }
}
