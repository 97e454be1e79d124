//! Puts another buffer on show at the vertical blank, so that no frame is seen half drawn.

use std::io;
use std::rc::Rc;

use drm::control::atomic::AtomicModeReq;
use drm::control::{AtomicCommitFlags, Device as _, PageFlipFlags, crtc, framebuffer, plane, property};
use drm::{ClientCapability, Device as _};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;

use super::Area;
use super::drm_device::DrmDevice;

/// A flip takes one refresh, or one transfer to a slow panel. This is for a driver that never answers.
const LONGEST_FLIP: Timespec = Timespec { tv_sec: 1, tv_nsec: 0 };

pub struct PageFlipper {
    device: Rc<DrmDevice>,
    crtc: crtc::Handle,
    plane: Option<DamagePlane>,
    is_pending: bool,
}

/// A plane whose driver sends only the changed areas to the panel, as over SPI or USB, if it is told of them.
#[derive(Clone, Copy)]
struct DamagePlane {
    handle: plane::Handle,
    buffer: property::Handle,
    damage: property::Handle,
}

impl PageFlipper {
    /// `shown` is the buffer that the CRTC has now.
    pub fn new(device: Rc<DrmDevice>, crtc: crtc::Handle, shown: framebuffer::Handle) -> Self {
        Self { plane: DamagePlane::showing(&device, shown), device, crtc, is_pending: false }
    }

    /// Returns before the flip has happened, so that the next frame can be rendered meanwhile.
    pub fn flip_to(&mut self, buffer: framebuffer::Handle, damage: &[Area]) -> io::Result<()> {
        match self.plane {
            Some(plane) => plane.flip_to(&self.device, buffer, damage)?,
            None => self.device.page_flip(self.crtc, buffer, PageFlipFlags::EVENT, None)?,
        }
        self.is_pending = true;
        Ok(())
    }

    /// Blocks until the last flip has happened. Only then may the buffer that it hides be written.
    pub fn wait(&mut self) -> io::Result<()> {
        let mut device = [PollFd::new(&*self.device, PollFlags::IN)];
        if std::mem::take(&mut self.is_pending)
            && retry_on_intr(|| poll(&mut device, Some(&LONGEST_FLIP)))? > 0
        {
            self.device.receive_events()?;
        }
        Ok(())
    }
}

impl DamagePlane {
    fn showing(device: &DrmDevice, buffer: framebuffer::Handle) -> Option<Self> {
        device.set_client_capability(ClientCapability::Atomic, true).ok()?;
        let shows_it =
            |&plane: &_| device.get_plane(plane).is_ok_and(|info| info.framebuffer() == Some(buffer));
        let handle = device.plane_handles().ok()?.into_iter().find(shows_it)?;
        let named = |name| Some(device.property(handle, name)?.0);
        Some(Self { handle, buffer: named("FB_ID")?, damage: named("FB_DAMAGE_CLIPS")? })
    }

    fn flip_to(self, device: &DrmDevice, buffer: framebuffer::Handle, damage: &[Area]) -> io::Result<()> {
        let corners: Vec<[i32; 4]> = damage.iter().map(|area| area.corners().map(|at| at as i32)).collect();
        let (clips, mut request) = (device.create_property_blob(&corners[..])?, AtomicModeReq::new());
        request.add_property(self.handle, self.buffer, property::Value::Framebuffer(Some(buffer)));
        request.add_property(self.handle, self.damage, clips);
        let outcome =
            device.atomic_commit(AtomicCommitFlags::NONBLOCK | AtomicCommitFlags::PAGE_FLIP_EVENT, request);
        device.destroy_property_blob(clips.into()).and(outcome)
    }
}
