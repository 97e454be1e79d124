//! A display through DRM/KMS, with one buffer that is always on show.

use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd};
use std::path::PathBuf;
use std::{env, io};

use drm::buffer::{Buffer, DrmFourcc};
use drm::control::dumbbuffer::DumbMapping;
use drm::control::{ClipRect, Device as _, Mode, ModeTypeFlags, connector, crtc, framebuffer};
use drm::{Device as _, DriverCapability};
use rustix::io::Errno;

use super::format::PixelFormat;
use super::{Area, DisplayError, FrameFormat, Output};

// The values of a connector's DPMS property.
const POWER_ON: u64 = 0;
const POWER_OFF: u64 = 3;
/// The most dirty rectangles that the kernel accepts in one call.
const MOST_CLIPS: usize = 256;

struct Card(File);

impl AsFd for Card {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl drm::Device for Card {}
impl drm::control::Device for Card {}

struct Display {
    card: Card,
    connector: connector::Handle,
    controller: crtc::Handle,
    mode: Mode,
    buffer: framebuffer::Handle,
    memory: DumbMapping<'static>,
    format: FrameFormat,
}

/// `None` if no DRM device has a connector, as when a render-only GPU sits beside a framebuffer display.
pub fn open(paths: &[PathBuf]) -> Option<Result<Box<dyn Output>, DisplayError>> {
    let cards = paths.iter().filter_map(|path| File::options().read(true).write(true).open(path).ok());
    let cards: Vec<Card> = cards.map(Card).collect();
    let connectors: Vec<(&Card, connector::Info)> = cards.iter().flat_map(connectors_of).collect();
    (!connectors.is_empty()).then(|| {
        let (card, connector) = choose_connector(&connectors)?;
        let mode = choose_mode(connector.modes())?;
        match Display::light(card, connector, mode) {
            Ok(display) => Ok(Box::new(display) as Box<dyn Output>),
            Err(error) => Err(DisplayError::Unusable(error.to_string())),
        }
    })
}

fn connectors_of(card: &Card) -> Vec<(&Card, connector::Info)> {
    let handles = card.resource_handles().map(|resources| resources.connectors).unwrap_or_default();
    handles.into_iter().filter_map(|handle| Some((card, card.get_connector(handle, true).ok()?))).collect()
}

fn choose_connector<'a>(
    all: &'a [(&Card, connector::Info)],
) -> Result<&'a (&'a Card, connector::Info), DisplayError> {
    let name = |connector: &connector::Info| {
        format!("{}-{}", connector.interface().as_str(), connector.interface_id())
    };
    let known = || all.iter().map(|(_, connector)| name(connector)).collect::<Vec<_>>().join(", ");
    let wanted = env::var("SLINT_DRM_OUTPUT").unwrap_or_default();
    if wanted == "list" {
        return Err(DisplayError::Choices(format!("SLINT_DRM_OUTPUT can be {}", known())));
    }
    let named: Vec<_> =
        all.iter().filter(|(_, connector)| wanted.is_empty() || name(connector) == wanted).collect();
    if named.is_empty() {
        return Err(DisplayError::UnknownOutput { wanted, known: known() });
    }
    // Many panels cannot be detected, so an unknown state is second best.
    let in_state =
        |state| named.iter().copied().find(|(_, one)| one.state() == state && !one.modes().is_empty());
    in_state(connector::State::Connected)
        .or_else(|| in_state(connector::State::Unknown))
        .ok_or(DisplayError::NoDisplay)
}

fn choose_mode(modes: &[Mode]) -> Result<Mode, DisplayError> {
    let preference = |mode: &&Mode| {
        let (width, height) = mode.size();
        (mode.mode_type().contains(ModeTypeFlags::PREFERRED), u32::from(width) * u32::from(height))
    };
    let chosen = match env::var("SLINT_DRM_MODE") {
        Ok(number) => number.trim().parse().ok().and_then(|number: usize| modes.get(number)),
        Err(_) => modes.iter().rev().max_by_key(preference),
    };
    chosen.copied().ok_or_else(|| {
        let describe = |(number, mode): (usize, &Mode)| {
            format!("\n{number} for {}x{} at {} Hz", mode.size().0, mode.size().1, mode.vrefresh())
        };
        DisplayError::Choices(format!(
            "SLINT_DRM_MODE can be{}",
            modes.iter().enumerate().map(describe).collect::<String>()
        ))
    })
}

impl Display {
    fn light(card: &Card, connector: &connector::Info, mode: Mode) -> io::Result<Self> {
        card.acquire_master_lock()?;
        let mut formats = [PixelFormat::Xrgb8888, PixelFormat::Rgb565];
        if card.get_driver_capability(DriverCapability::DumbPreferredDepth).is_ok_and(|depth| depth == 16) {
            formats.reverse();
        }
        let light = |pixel| Self::light_as(Card(card.0.try_clone()?), connector, mode, pixel);
        light(formats[0]).or_else(|_| light(formats[1]))
    }

    fn light_as(card: Card, connector: &connector::Info, mode: Mode, pixel: PixelFormat) -> io::Result<Self> {
        let (fourcc, depth, bits) = if pixel == PixelFormat::Rgb565 {
            (DrmFourcc::Rgb565, 16, 16)
        } else {
            (DrmFourcc::Xrgb8888, 24, 32)
        };
        let (width, height) = mode.size();
        let dumb = card.create_dumb_buffer((width.into(), height.into()), fourcc, bits)?;
        let format = FrameFormat { size: (width.into(), height.into()), pitch: dumb.pitch() as usize, pixel };
        let (buffer, controller) =
            (card.add_framebuffer(&dumb, depth, bits)?, controller_for(&card, connector)?);
        card.set_crtc(controller, Some(buffer), (0, 0), &[connector.handle()], Some(mode))?;
        // The mapping borrows the buffer, and both last until the program ends.
        let memory = card.map_dumb_buffer(Box::leak(Box::new(dumb)))?;
        Ok(Self { card, connector: connector.handle(), controller, mode, buffer, memory, format })
    }
}

/// The CRTC that is driving the connector, or else any that can.
fn controller_for(card: &Card, connector: &connector::Info) -> io::Result<crtc::Handle> {
    let resources = card.resource_handles()?;
    let current = connector.current_encoder().and_then(|encoder| card.get_encoder(encoder).ok()?.crtc());
    let encoders = connector.encoders().iter().filter_map(|&encoder| card.get_encoder(encoder).ok());
    let mut possible = encoders.flat_map(|encoder| resources.filter_crtcs(encoder.possible_crtcs()));
    current.or_else(|| possible.next()).ok_or_else(|| io::Error::other("nothing can drive its connector"))
}

impl Output for Display {
    fn frame_format(&self) -> FrameFormat {
        self.format
    }

    fn frame(&mut self) -> &mut [u8] {
        &mut self.memory
    }

    /// An SPI or USB display updates only the areas marked dirty. Drivers that need no marking return `ENOSYS`.
    fn show(&mut self, changed: &[Area]) -> io::Result<()> {
        let clip = |Area { columns, rows }: &Area| {
            ClipRect::new(columns.start as u16, rows.start as u16, columns.end as u16, rows.end as u16)
        };
        for areas in changed.chunks(MOST_CLIPS) {
            match self.card.dirty_framebuffer(self.buffer, &areas.iter().map(clip).collect::<Vec<_>>()) {
                Err(error) if Errno::from_io_error(&error) != Some(Errno::NOSYS) => return Err(error),
                _ => {}
            }
        }
        Ok(())
    }

    fn refresh_rate(&self) -> u32 {
        self.mode.vrefresh().clamp(20, 60)
    }

    fn set_lit(&mut self, lit: bool) -> io::Result<()> {
        let properties = self.card.get_properties(self.connector)?.as_hashmap(&self.card)?;
        let power = properties.get("DPMS").ok_or(io::ErrorKind::Unsupported)?;
        self.card.set_property(self.connector, power.handle(), if lit { POWER_ON } else { POWER_OFF })
    }

    fn check(&self) -> io::Result<()> {
        self.card.get_crtc(self.controller).map(drop)
    }
}
