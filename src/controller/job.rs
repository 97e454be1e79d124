//! Runs work on other threads when it is slow enough to delay a frame.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

type Work = Box<dyn FnOnce() + Send>;

/// Makes jobs, and wakes the main thread when any of them has an answer.
#[derive(Clone)]
pub struct Workers {
    wake_channel: (async_channel::Sender<()>, async_channel::Receiver<()>),
    awaited_answers: Rc<Cell<usize>>,
}

impl Default for Workers {
    fn default() -> Self {
        Self { wake_channel: async_channel::bounded(1), awaited_answers: Rc::default() }
    }
}

impl Workers {
    pub fn job<T>(&self) -> Job<T> {
        Job { workers: self.clone(), thread: None, awaited: None }
    }

    /// It gets a message when there is an answer to take.
    pub fn wake_channel(&self) -> async_channel::Receiver<()> {
        self.wake_channel.1.clone()
    }

    /// Sends that message from any thread.
    pub fn waker(&self) -> impl Fn() + Send + use<> {
        let sender = self.wake_channel.0.clone();
        // If a message is waiting already, that one wake will take every answer.
        move || _ = sender.try_send(())
    }

    pub fn are_busy(&self) -> bool {
        self.awaited_answers.get() > 0
    }
}

/// One kind of work, with a thread of its own. Only the work that was started last is answered.
pub struct Job<T> {
    workers: Workers,
    thread: Option<Sender<Work>>,
    awaited: Option<Receiver<T>>,
}

impl<T> Job<T> {
    pub fn start(&mut self, work: impl FnOnce() -> T + Send + 'static)
    where
        T: Send + 'static,
    {
        let ((answer, awaited), wake) = (mpsc::channel(), self.workers.waker());
        self.cancel();
        self.awaited = Some(awaited);
        self.workers.awaited_answers.update(|count| count + 1);
        let work = Box::new(move || {
            _ = answer.send(work());
            wake();
        });
        // If the system gives no thread, the work comes back and is done here.
        if let Err(mpsc::SendError(work)) = self.thread.get_or_insert_with(spawn_thread).send(work) {
            work();
        }
    }

    pub fn is_running(&self) -> bool {
        self.awaited.is_some()
    }

    pub fn take_answer(&mut self) -> Option<T> {
        let answer = self.awaited.as_ref()?.try_recv();
        if !matches!(answer, Err(TryRecvError::Empty)) {
            self.cancel();
        }
        answer.ok()
    }

    pub fn wait_for_answer(&mut self, longest: Duration) -> Option<T> {
        let answer = self.awaited.as_ref()?.recv_timeout(longest);
        self.cancel();
        answer.ok()
    }

    pub fn cancel(&mut self) {
        if self.awaited.take().is_some() {
            self.workers.awaited_answers.update(|count| count - 1);
        }
    }

    /// Cancels work that may never end, so that the next gets a new thread.
    pub fn abandon(&mut self) {
        self.thread = None;
        self.cancel();
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn spawn_thread() -> Sender<Work> {
    let (sender, queue) = mpsc::channel::<Work>();
    _ = std::thread::Builder::new().spawn(move || {
        while let Ok(oldest) = queue.recv() {
            let latest = queue.try_iter().last().unwrap_or(oldest);
            latest();
        }
    });
    sender
}
