//! A display that exists only in memory, with a clock that moves when it is told to.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use i_slint_core::lengths::LogicalRect;
use i_slint_core::window::WindowInner;
use slint::platform::software_renderer::{MinimalSoftwareWindow, RepaintBufferType};
use slint::platform::{Platform, WindowAdapter};
use slint::{PlatformError, Rgb8Pixel};

type Area = (slint::PhysicalPosition, slint::PhysicalSize);

struct Headless {
    window: Rc<MinimalSoftwareWindow>,
    clock: Rc<Cell<Duration>>,
}

impl Platform for Headless {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(self.window.clone())
    }

    fn duration_since_start(&self) -> Duration {
        self.clock.get()
    }
}

pub struct Display {
    pub window: Rc<MinimalSoftwareWindow>,
    pub clock: Rc<Cell<Duration>>,
    pub clipboard: Rc<RefCell<String>>,
    pub pixels: Vec<Rgb8Pixel>,
    /// The rectangles that the last frame drew.
    pub repainted: Vec<Area>,
    /// Those of every frame since the window was last drawn whole.
    history: Vec<Area>,
}

impl Default for Display {
    fn default() -> Self {
        Self::new()
    }
}

impl Display {
    /// A thread can have one.
    pub fn new() -> Self {
        let (window, clock) =
            (MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer), Rc::<Cell<_>>::default());
        let platform = Headless { window: window.clone(), clock: clock.clone() };
        slint::platform::set_platform(Box::new(platform)).unwrap();
        Self {
            window,
            clock,
            clipboard: Rc::default(),
            pixels: Vec::new(),
            repainted: Vec::new(),
            history: Vec::new(),
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.window.set_size(slint::PhysicalSize::new(width, height));
        self.pixels.resize((width * height) as usize, Rgb8Pixel::default());
        self.window.request_redraw();
    }

    pub fn width(&self) -> usize {
        self.window.size().width as usize
    }

    /// Moves the clock on and draws a frame if one is due, which it reports.
    pub fn step(&mut self, milliseconds: u64) -> bool {
        self.clock.set(self.clock.get() + Duration::from_millis(milliseconds));
        slint::platform::update_timers_and_animations();
        let stride = self.width();
        self.window.draw_if_needed(|renderer| {
            self.repainted = renderer.render(&mut self.pixels, stride).iter().collect();
            self.history.extend(&self.repainted);
        })
    }

    /// Draws the whole window afresh, where [`Self::step`] draws only what has changed.
    pub fn repaint(&mut self) {
        self.repaint_strip(0.0, self.logical_size().height);
        self.history.clear();
    }

    fn logical_size(&self) -> slint::LogicalSize {
        self.window.size().to_logical(self.window.scale_factor())
    }

    pub fn repaint_strip(&mut self, top: f32, height: f32) {
        self.repaint_rect(LogicalRect::new((0.0, top).into(), (self.logical_size().width, height).into()));
    }

    fn repaint_rect(&mut self, rect: LogicalRect) {
        let adapter = WindowInner::from_pub(&self.window).window_adapter();
        adapter.renderer().mark_dirty_region(rect.into());
        self.window.request_redraw();
        let stride = self.width();
        self.window.draw_if_needed(|renderer| _ = renderer.render(&mut self.pixels, stride));
    }

    /// The pixels that partial repainting has left different from a full repaint, as x and y.
    pub fn stale_pixels(&mut self) -> Vec<(usize, usize)> {
        let (left, width, history) = (self.pixels.clone(), self.width(), std::mem::take(&mut self.history));
        self.repaint();
        let gap = |at: usize| {
            let (Some(left), Some(right)) = (left.get(at), self.pixels.get(at)) else { return 0 };
            left.r.abs_diff(right.r).max(left.g.abs_diff(right.g)).max(left.b.abs_diff(right.b))
        };
        let is_patch = |at: usize| (0..9).all(|step| gap(at + step / 3 * width + step % 3) > 4);
        let (patches, mut specks): (Vec<usize>, Vec<usize>) = (0..left.len())
            .filter(|&at| left[at] != self.pixels[at] && (gap(at) > 64 || is_patch(at)))
            .partition(|&at| is_patch(at));
        // Slint blends a rounded corner differently where a repainted rectangle cuts it. Such a pixel is not stale: the
        // scene as it is now gives exactly the same value when it is drawn through the same rectangle.
        let mut stale = patches;
        for &(corner, size) in history.iter().rev() {
            let is_inside = |at: &mut usize| {
                let (x, y) = ((*at % width) as i32 - corner.x, (*at / width) as i32 - corner.y);
                (0..size.width as i32).contains(&x) && (0..size.height as i32).contains(&y)
            };
            let drawn_then: Vec<usize> = specks.extract_if(.., is_inside).collect();
            if !drawn_then.is_empty() {
                self.repaint_area((corner, size));
                stale.extend(drawn_then.into_iter().filter(|&at| self.pixels[at] != left[at]));
                self.repaint();
            }
        }
        stale.into_iter().chain(specks).map(|at| (at % width, at / width)).collect()
    }

    fn repaint_area(&mut self, (corner, size): Area) {
        let scale = self.window.scale_factor();
        let (corner, size) = (corner.to_logical(scale), size.to_logical(scale));
        let rect = LogicalRect::new((corner.x, corner.y).into(), (size.width, size.height).into());
        // Slint rounds an area outward, so it is kept just inside its pixels.
        self.repaint_rect(rect.inflate(-0.01, -0.01));
    }

    #[track_caller]
    pub fn assert_fresh(&mut self, when: &str) {
        let (before, stale) = (self.bytes(), self.stale_pixels());
        if let (Some(folder), false) = (std::env::var_os("FLIPMINE_SHOTS"), stale.is_empty()) {
            let folder = Path::new(&folder);
            self.encoder(&folder.join("stale.png"))
                .write_header()
                .unwrap()
                .write_image_data(&before)
                .unwrap();
            self.save(&folder.join("fresh.png"));
        }
        // A letter can reach one pixel past the box that Slint repaints for its label.
        assert!(stale.len() <= 2, "{when}: {} pixels are stale, from {:?} on", stale.len(), stale[0]);
    }

    pub fn pixel(&self, x: f32, y: f32) -> u32 {
        let Rgb8Pixel { r, g, b } = self.pixels[y as usize * self.width() + x as usize];
        u32::from_be_bytes([0, r, g, b])
    }

    pub fn save(&self, path: &Path) {
        self.encoder(path).write_header().unwrap().write_image_data(&self.bytes()).unwrap();
    }

    pub fn encoder(&self, path: &Path) -> png::Encoder<'static, std::fs::File> {
        let size = self.window.size();
        let mut encoder = png::Encoder::new(std::fs::File::create(path).unwrap(), size.width, size.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.pixels.iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]).collect()
    }
}
