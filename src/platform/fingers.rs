//! Filters resting contacts and jitter out of a touch panel's events before Slint sees them.

use std::collections::BTreeMap;
use std::time::Duration;

use slint::{LogicalPosition, Window};

use super::slint_private::{TouchPhase, note_input, now, send_touch};

/// A resistive panel's reading wanders by nearly this much under a finger that is still.
const JITTER: f32 = 16.0;
/// A contact that has been still for this long is resting. The second finger of a pinch lands sooner than this.
const RESTING_AFTER: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Fingers {
    /// The contacts that Slint knows to be down, by id.
    down: BTreeMap<u64, Contact>,
}

struct Contact {
    /// The position that was last sent to Slint.
    at: LogicalPosition,
    /// Where and when it landed, or last moved by more than `JITTER`.
    settled: (LogicalPosition, Duration),
    is_sliding: bool,
}

impl Fingers {
    /// Starts a touch. It first cancels resting contacts, such as a thumb or a sleeve, which would make a tap a pinch.
    pub fn land(&mut self, window: &Window, finger: u64, at: LogicalPosition) {
        let is_resting = |contact: &Contact| now().saturating_sub(contact.settled.1) > RESTING_AFTER;
        for (resting, contact) in self.down.extract_if(.., |_, contact| is_resting(contact)) {
            send_touch(window, resting as i32, TouchPhase::Cancelled, contact.at);
        }
        self.down.insert(finger, Contact { at, settled: (at, now()), is_sliding: false });
        send_touch(window, finger as i32, TouchPhase::Started, at);
        note_input();
    }

    pub fn slide(&mut self, window: &Window, finger: u64, to: LogicalPosition) {
        let is_pinching = self.down.len() > 1;
        let Some(contact) = self.down.get_mut(&finger) else { return };
        if (to.x - contact.settled.0.x).abs().max((to.y - contact.settled.0.y).abs()) > JITTER {
            (contact.settled, contact.is_sliding) = ((to, now()), true);
            note_input();
        }
        if contact.is_sliding || is_pinching {
            contact.at = to;
            send_touch(window, finger as i32, TouchPhase::Moved, to);
        }
    }

    pub fn lift(&mut self, window: &Window, finger: u64) {
        self.end(window, finger, TouchPhase::Ended);
    }

    pub fn cancel(&mut self, window: &Window, finger: u64) {
        self.end(window, finger, TouchPhase::Cancelled);
    }

    fn end(&mut self, window: &Window, finger: u64, phase: TouchPhase) {
        if let Some(contact) = self.down.remove(&finger) {
            send_touch(window, finger as i32, phase, contact.at);
        }
    }
}
