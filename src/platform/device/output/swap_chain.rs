//! A DRM display's two buffers, or its one where the driver cannot flip.

use std::rc::Rc;
use std::{io, mem};

use drm::buffer::{Buffer as _, DrmFourcc};
use drm::control::dumbbuffer::DumbMapping;
use drm::control::{ClipRect, Device as _, Mode, connector, crtc, framebuffer};
use rustix::io::Errno;
use slint::platform::software_renderer::PremultipliedRgbaColor;

use super::drm_device::DrmDevice;
use super::format::{Area, FrameFormat, PixelFormat};
use super::page_flip::PageFlipper;

pub struct SwapChain {
    device: Rc<DrmDevice>,
    flipper: PageFlipper,
    front: Buffer,
    back: Option<Buffer>,
    /// Where the back buffer is behind the front one.
    stale: Vec<Area>,
}

struct Buffer {
    handle: framebuffer::Handle,
    memory: DumbMapping<'static>,
    format: FrameFormat,
}

impl SwapChain {
    /// Sets the mode, and shows black.
    pub fn start(
        device: Rc<DrmDevice>,
        crtc: crtc::Handle,
        connector: connector::Handle,
        mode: Mode,
        pixel: PixelFormat,
    ) -> io::Result<Self> {
        let mut front = Buffer::new(&device, mode, pixel)?;
        device.set_crtc(crtc, Some(front.handle), (0, 0), &[connector], Some(mode))?;
        let mut flipper = PageFlipper::new(device.clone(), crtc, front.handle);
        // Only a trial tells whether the driver has room for both buffers, and can flip.
        let second = Buffer::new(&device, mode, pixel).ok();
        let second = second.filter(|second| flipper.flip_to(second.handle, &[second.format.whole()]).is_ok());
        let back = second.map(|second| mem::replace(&mut front, second));
        Ok(Self { device, flipper, front, back, stale: Vec::new() })
    }

    pub fn frame_format(&self) -> FrameFormat {
        self.front.format
    }

    pub fn show(&mut self, picture: &[PremultipliedRgbaColor], changed: &[Area]) -> io::Result<()> {
        self.flipper.wait()?;
        if let Some(back) = &mut self.back {
            self.stale.retain(|stale| !changed.iter().any(|area| area.contains(stale)));
            self.stale.extend_from_slice(changed);
            back.format.copy(picture, &self.stale, &mut back.memory);
            // A display that is switched off refuses to flip.
            let has_flipped = self.flipper.flip_to(back.handle, &self.stale).is_ok();
            self.stale.clear();
            if has_flipped {
                mem::swap(&mut self.front, back);
                self.stale.extend_from_slice(changed);
                return Ok(());
            }
        }
        self.front.format.copy(picture, changed, &mut self.front.memory);
        self.mark_dirty(changed)
    }

    /// An SPI or USB display updates only the areas marked dirty. Drivers that need no marking return `ENOSYS`.
    fn mark_dirty(&self, changed: &[Area]) -> io::Result<()> {
        let clip = |area: &Area| {
            let [left, top, right, bottom] = area.corners().map(|at| at as u16);
            ClipRect::new(left, top, right, bottom)
        };
        match self.device.dirty_framebuffer(self.front.handle, &Vec::from_iter(changed.iter().map(clip))) {
            Err(error) if Errno::from_io_error(&error) != Some(Errno::NOSYS) => Err(error),
            _ => Ok(()),
        }
    }
}

impl Buffer {
    fn new(device: &DrmDevice, mode: Mode, pixel: PixelFormat) -> io::Result<Self> {
        let (fourcc, depth, bits) = if pixel == PixelFormat::Rgb565 {
            (DrmFourcc::Rgb565, 16, 16)
        } else {
            (DrmFourcc::Xrgb8888, 24, 32)
        };
        let (width, height) = mode.size();
        let dumb = device.create_dumb_buffer((width.into(), height.into()), fourcc, bits)?;
        let format = FrameFormat { size: (width.into(), height.into()), pitch: dumb.pitch() as usize, pixel };
        let handle = device.add_framebuffer(&dumb, depth, bits)?;
        // The mapping borrows this small description. The memory itself is freed when the device is closed.
        let memory = device.map_dumb_buffer(Box::leak(Box::new(dumb)))?;
        Ok(Self { handle, memory, format })
    }
}
