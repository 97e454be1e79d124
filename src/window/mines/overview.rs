//! A whole board as a picture, in the colours that the markup gives.

use mines::{BOMB, Game, Mark};
use slint::{Image, Rgb8Pixel, SharedPixelBuffer};

use crate::window::markup::OverviewColours;

pub fn draw(game: &Game, colours: &OverviewColours) -> Image {
    let mut picture = SharedPixelBuffer::new(game.grid().cols() as u32, game.grid().rows() as u32);
    for (index, (pixel, card)) in picture.make_mut_slice().iter_mut().zip(game.cards()).enumerate() {
        let colour = match card.value {
            _ if card.fatal => colours.fatal,
            _ if card.mark == Mark::Flag => colours.flag,
            None => colours.back,
            Some(BOMB) => colours.bomb,
            Some(_) if game.was_left_unopened(index) => colours.unopened,
            Some(0) => colours.blank,
            Some(_) => colours.numbers,
        };
        *pixel = Rgb8Pixel::new(colour.red(), colour.green(), colour.blue());
    }
    Image::from_rgb8(picture)
}
