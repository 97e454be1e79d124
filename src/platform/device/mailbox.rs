//! How other threads reach the event loop.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;

use async_channel::{Receiver, Sender};
use rustix::event::{EventfdFlags, eventfd};
use slint::EventLoopError;
use slint::platform::EventLoopProxy;

pub enum Message {
    Call(Box<dyn FnOnce() + Send>),
    /// A gamepad's button, as the key that it stands for.
    Key {
        text: char,
        is_down: bool,
    },
    Quit,
}

#[derive(Clone)]
pub struct Mailbox {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
    /// An eventfd that is readable while messages are waiting, so that `poll` wakes up.
    wake_fd: Arc<OwnedFd>,
}

impl Mailbox {
    pub fn new() -> io::Result<Self> {
        let (sender, receiver) = async_channel::unbounded();
        Ok(Self {
            sender,
            receiver,
            wake_fd: eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK)?.into(),
        })
    }

    pub fn post(&self, message: Message) {
        // Neither call can fail: every clone holds both ends of the channel, and the eventfd.
        _ = self.sender.try_send(message);
        _ = rustix::io::write(&self.wake_fd, &1_u64.to_ne_bytes());
    }

    /// Takes the waiting messages. Any that are posted while the caller handles them wait for the next call.
    pub fn take(&self) -> Vec<Message> {
        _ = rustix::io::read(&self.wake_fd, &mut [0; 8]);
        std::iter::from_fn(|| self.receiver.try_recv().ok()).collect()
    }

    pub fn wake_fd(&self) -> BorrowedFd<'_> {
        self.wake_fd.as_fd()
    }
}

impl EventLoopProxy for Mailbox {
    fn quit_event_loop(&self) -> Result<(), EventLoopError> {
        self.post(Message::Quit);
        Ok(())
    }

    fn invoke_from_event_loop(&self, call: Box<dyn FnOnce() + Send>) -> Result<(), EventLoopError> {
        self.post(Message::Call(call));
        Ok(())
    }
}
