//! A display through DRM/KMS: its connector, its mode and its power.

use std::path::PathBuf;
use std::rc::Rc;
use std::{env, io};

use drm::control::connector::State;
use drm::control::{Device as _, Mode, ModeTypeFlags, connector, crtc};
use drm::{Device as _, DriverCapability};
use slint::platform::software_renderer::PremultipliedRgbaColor;

use super::drm_device::DrmDevice;
use super::format::PixelFormat;
use super::swap_chain::SwapChain;
use super::{Area, DisplayError, FrameFormat, Output};

// The values of a connector's DPMS property.
const POWER_ON: u64 = 0;
const POWER_OFF: u64 = 3;
/// The clockwise turn for each value of a connector's "panel orientation": normal, upside down, left side up and right
/// side up.
const TURNS: [u16; 4] = [0, 180, 270, 90];

type Connector = (Rc<DrmDevice>, connector::Info);

struct Display {
    device: Rc<DrmDevice>,
    connector: connector::Handle,
    mode: Mode,
    buffers: SwapChain,
}

/// `None` if no DRM device has a connector, as when a render-only GPU sits beside a framebuffer display.
pub fn open(paths: &[PathBuf]) -> Option<Result<Box<dyn Output>, DisplayError>> {
    let drm_devices = paths.iter().filter_map(|path| DrmDevice::open(path));
    let connectors: Vec<Connector> = drm_devices.map(Rc::new).flat_map(connectors_of).collect();
    (!connectors.is_empty()).then(|| {
        let (device, connector) = choose_connector(&connectors)?;
        let mode = choose_mode(connector.modes())?;
        match Display::light(device.clone(), connector, mode) {
            Ok(display) => Ok(Box::new(display) as Box<dyn Output>),
            Err(error) => Err(DisplayError::Unusable(error.to_string())),
        }
    })
}

fn connectors_of(device: Rc<DrmDevice>) -> Vec<Connector> {
    let handles = device.resource_handles().map(|resources| resources.connectors).unwrap_or_default();
    let probe = |handle| Some((device.clone(), device.get_connector(handle, true).ok()?));
    handles.into_iter().filter_map(probe).collect()
}

/// Empty for any.
fn wanted_output() -> String {
    env::var("SLINT_DRM_OUTPUT").unwrap_or_default()
}

fn choose_connector(all: &[Connector]) -> Result<&Connector, DisplayError> {
    let name = |connector: &connector::Info| {
        format!("{}-{}", connector.interface().as_str(), connector.interface_id())
    };
    let known = || all.iter().map(|(_, connector)| name(connector)).collect::<Vec<_>>().join(", ");
    let wanted = wanted_output();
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
    in_state(State::Connected).or_else(|| in_state(State::Unknown)).ok_or(DisplayError::NoDisplay)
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
    fn light(device: Rc<DrmDevice>, connector: &connector::Info, mode: Mode) -> io::Result<Self> {
        // Whoever opens a free device first is its master already. Before Linux 5.8, only root may ask to be.
        _ = device.acquire_master_lock();
        let mut formats = [PixelFormat::Xrgb8888, PixelFormat::Rgb565];
        if device.get_driver_capability(DriverCapability::DumbPreferredDepth).is_ok_and(|depth| depth == 16) {
            formats.reverse();
        }
        let (crtc, connector) = (crtc_for(&device, connector)?, connector.handle());
        let start = |pixel| SwapChain::start(device.clone(), crtc, connector, mode, pixel);
        let buffers = start(formats[0]).or_else(|_| start(formats[1]))?;
        Ok(Self { device, connector, mode, buffers })
    }
}

/// The CRTC that is driving the connector, or else any that can.
fn crtc_for(device: &DrmDevice, connector: &connector::Info) -> io::Result<crtc::Handle> {
    let resources = device.resource_handles()?;
    let current = connector.current_encoder().and_then(|encoder| device.get_encoder(encoder).ok()?.crtc());
    let encoders = connector.encoders().iter().filter_map(|&encoder| device.get_encoder(encoder).ok());
    let mut possible = encoders.flat_map(|encoder| resources.filter_crtcs(encoder.possible_crtcs()));
    current.or_else(|| possible.next()).ok_or_else(|| io::Error::other("nothing can drive its connector"))
}

impl Output for Display {
    fn frame_format(&self) -> FrameFormat {
        self.buffers.frame_format()
    }

    fn show(&mut self, picture: &[PremultipliedRgbaColor], changed: &[Area]) -> io::Result<()> {
        self.buffers.show(picture, changed)
    }

    fn upright_turn(&self) -> Option<u16> {
        let (_, orientation) = self.device.property(self.connector, "panel orientation")?;
        TURNS.get(usize::try_from(orientation).ok()?).copied()
    }

    fn refresh_rate(&self) -> u32 {
        self.mode.vrefresh().clamp(20, 60)
    }

    fn set_lit(&mut self, lit: bool) -> io::Result<()> {
        let (power, _) = self.device.property(self.connector, "DPMS").ok_or(io::ErrorKind::Unsupported)?;
        self.device.set_property(self.connector, power, if lit { POWER_ON } else { POWER_OFF })
    }

    fn is_connected(&self) -> bool {
        let state = |connector| self.device.get_connector(connector, false).map(|info| info.state()).ok();
        match state(self.connector) {
            Some(State::Connected) => true,
            // A Raspberry Pi's composite output is always so, and has to give way to a monitor.
            Some(State::Unknown) if wanted_output().is_empty() => {
                let all = self.device.resource_handles().map(|all| all.connectors).unwrap_or_default();
                !all.into_iter().any(|other| state(other) == Some(State::Connected))
            }
            other => other == Some(State::Unknown),
        }
    }
}
