//! Which picture of each card lies where, at one moment.

use flipbook::{Area, Book, Scene, Seams, Stamp};
use slint::{ComponentHandle, Model};

use super::convert;
use super::flips::{Flips, Progress};
use super::sides::Sides;
use super::still::{Animation, Still};
use crate::window::markup::{
    AppWindow, CardData, CardMark, FlipBook, Held, Moment, OperateConnector, Pose, Reach, SeamStyle, Table,
};

/// The side of a patch, in cards. Smaller ones repaint less, but each is an element that every frame has to visit.
const CARDS_A_PATCH: i32 = 4;
/// The book may hold as many bytes as two pictures of the cards in view, within these limits.
const BOOK_BYTES: (usize, usize) = (2 << 20, 64 << 20);
/// In cards. A pose can send a card this far off, and no arithmetic overflows.
const FARTHEST: f32 = 1000.0;

#[derive(Default)]
pub struct Stage {
    pub flips: Flips,
    /// While there is one, it shows in place of whatever is moving.
    pub still: Option<Still>,
    moment: Moment,
    /// `None` once it is out of date.
    cache: Option<Cache>,
}

/// What has been drawn for one size of card in one style.
struct Cache {
    style: SeamStyle,
    sides: Sides,
    book: Book,
    seams: Seams,
}

/// How one card is shown.
struct Shown {
    held: Held,
    is_front: bool,
    /// Of its flip, and 1 if it has none.
    progress: f32,
}

impl Stage {
    pub fn go_to(&mut self, moment: Moment) {
        if (self.moment.pitch, self.moment.size) != (moment.pitch, moment.size) {
            self.cache = None;
        }
        self.moment = moment;
    }

    pub fn forget(&mut self) {
        self.cache = None;
        self.flips.forget_poses();
    }

    pub fn scene(&mut self, window: &AppWindow) -> Scene {
        let (markup, table) = (window.global::<FlipBook>(), window.global::<Table>());
        let (setup, range) = (window.global::<OperateConnector>().get_setup(), table.get_range());
        let (pitch, size) = (self.moment.pitch.round() as i32, self.moment.size.round() as i32);
        let corner = |card: i32| card * pitch + (pitch - size) / 2;
        let mut cache = self.cache.take().unwrap_or_else(|| Cache::new(&markup, size, pitch - size));
        let pixels_in_view = (range.rows * range.cols) as usize * (pitch * pitch) as usize;
        cache.book.begin_frame((pixels_in_view * 4 * 2).clamp(BOOK_BYTES.0, BOOK_BYTES.1));
        if self.still.is_some() {
            cache.book.draw_exactly();
        }
        self.flips.begin_frame();

        // With a spare row and column, which are never joined.
        let mut joined = vec![0.0; ((range.rows + 1) * (range.cols + 1)) as usize];
        let place = |row: i32, col: i32| ((row - range.row) * (range.cols + 1) + col - range.col) as usize;
        let (mut cards, mut stamps) = (Vec::new(), Vec::new());
        for card in table.get_cards().iter().filter(|_| pitch > 0) {
            let Shown { held, is_front, progress } = self.shown(window, &markup, &card);
            let (side, joins) = cache.sides.get(&markup, &card, is_front, &held);
            if let Some(share) = joined.get_mut(place(card.row, card.col)).filter(|_| joins) {
                *share = (progress - cache.style.fade_from) / (1.0 - cache.style.fade_from);
                if held.pose != Pose::default() {
                    stamps.extend(cache.seams.bed_for(corner(card.col), corner(card.row), *share));
                }
            }
            let pose = held.pose;
            let Some(page) = cache.book.page(&side, (&pose).into()) else { continue };
            let [x, y] =
                [pose.x, pose.y].map(|by| (by.clamp(-FARTHEST, FARTHEST) * pitch as f32).round() as i32);
            // A card that is off the table lies over its neighbours, and any that has moved over those that have not.
            let depth = ((pose.lift.clamp(0.0, 1.0) * 1000.0) as i32, (x, y) != (0, 0), card.row, card.col);
            cards.push((depth, Stamp { page, x: corner(card.col) + x, y: corner(card.row) + y }));
        }
        cards.sort_unstable_by_key(|&(depth, _)| depth);

        for row in range.row..range.row + range.rows {
            for col in range.col..range.col + range.cols {
                let four = [(0, 0), (0, 1), (1, 0), (1, 1)]
                    .map(|(down, across)| joined[place(row + down, col + across)]);
                cache.seams.add(corner(col), corner(row), four, &mut stamps);
            }
        }
        stamps.extend(cards.into_iter().map(|(_, stamp)| stamp));

        if self.is_at_rest() {
            cache.book = Book::new(markup.get_lighting().into());
            cache.sides.keep_only_those_shown();
            cache.seams.keep_only_those_shown();
        }
        let table = convert::opaque_pixel(cache.style.table);
        self.cache = Some(cache);
        let Reach { left, top, right, bottom } = self.moment.reach;
        let [left, top, right, bottom] = [left, top, right, bottom].map(|edge| edge.round() as i32);
        Scene {
            board: Area::new(0, 0, setup.cols * pitch, setup.rows * pitch),
            reach: Area { left, top, right, bottom },
            step: CARDS_A_PATCH * pitch,
            table,
            stamps,
        }
    }

    fn shown(&mut self, window: &AppWindow, markup: &FlipBook, card: &CardData) -> Shown {
        let (flip, deal, celebration) = match &self.still {
            None => (self.flips.progress(markup, card), self.moment.deal, self.moment.celebration),
            Some(still) => {
                let of = |animation| (still.animation == animation).then_some(still.progress);
                (
                    still.flip_of(window, card),
                    of(Animation::Deal).unwrap_or(1.0),
                    of(Animation::Celebration).unwrap_or(0.0),
                )
            }
        };
        match flip {
            Progress::Turning(progress, pose) => {
                let is_front = flipbook::Pose::from(&pose).is_over();
                Shown { held: Held { pose, gilded: false }, is_front, progress }
            }
            Progress::Lying { face_up } if deal < 1.0 || celebration > 0.0 => {
                let is_flagged = card.mark == CardMark::Flag;
                let held =
                    markup.invoke_held(card.row, card.col, card.face_up, is_flagged, deal, celebration);
                Shown { held, is_front: face_up, progress: 1.0 }
            }
            Progress::Lying { face_up } => Shown { held: Held::default(), is_front: face_up, progress: 1.0 },
        }
    }

    pub fn is_at_rest(&self) -> bool {
        let Moment { deal, celebration, .. } = self.moment;
        !self.flips.any() && deal >= 1.0 && (celebration <= 0.0 || celebration >= 1.0)
    }
}

impl Cache {
    fn new(markup: &FlipBook, size: i32, gap: i32) -> Self {
        let style = markup.get_seams();
        let (table, seam) = (convert::opaque_pixel(style.table), convert::pixel(style.seam));
        Self {
            sides: Sides::new(size.max(0) as usize),
            book: Book::new(markup.get_lighting().into()),
            seams: Seams::new(size, gap, style.radius * size as f32, table, seam),
            style,
        }
    }
}
