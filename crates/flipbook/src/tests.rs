use std::rc::Rc;

use crate::{Area, Book, Layer, Lighting, Mosaic, Page, Pixel, Pose, Scene, Seams, Side, Stamp};

const WHITE: Pixel = [255; 4];
const RED: Pixel = [255, 0, 0, 255];
const TABLE: Pixel = [0, 80, 0, 255];
const LIGHTING: Lighting = Lighting {
    perspective: 0.13,
    thickness: 0.07,
    shadow: [0, 0, 0, 128],
    shadow_offset: [0.0, 0.2],
    shadow_blur: 0.1,
};

/// A white card with a red bar down its left half.
fn side(size: i32) -> Rc<Side> {
    let layer = |area, colour| Layer { area, radius: 0.0, colour, picture: None };
    let bar = Area::new(size / 10, size / 10, size / 4, size * 8 / 10);
    Rc::new(Side::paint(size as usize, [layer(Area::new(0, 0, size, size), WHITE), layer(bar, RED)]))
}

fn draw(pose: Pose) -> Page {
    Page::draw(&side(100), pose, &LIGHTING).unwrap()
}

fn at(page: &Page, x: i32, y: i32) -> Pixel {
    page.pixels[(y - page.area.top) as usize * page.area.width() + (x - page.area.left) as usize]
}

fn scene(stamps: Vec<Stamp>) -> Scene {
    Scene {
        board: Area::new(0, 0, 300, 200),
        reach: Area::new(-50, -50, 400, 300),
        step: 128,
        table: TABLE,
        stamps,
    }
}

/// The pixel that the patches give, or `None` where there is no patch.
fn shown(mosaic: &Mosaic, x: i32, y: i32) -> Option<Pixel> {
    let patch = (0..20)
        .filter_map(|slot| mosaic.patch(slot))
        .find(|patch| !patch.area.intersection(Area::new(x, y, 1, 1)).is_empty())?;
    let mut pixels = vec![[9; 4]; patch.area.width() * patch.area.height()];
    patch.compose(&mut pixels);
    Some(pixels[(y - patch.area.top) as usize * patch.area.width() + (x - patch.area.left) as usize])
}

#[test]
fn what_is_printed_on_a_card_spins_and_leans_with_it() {
    let spun = draw(Pose { spin: 90.0, ..Pose::default() });
    assert_eq!([at(&spun, 50, 20), at(&spun, 20, 50)], [RED, WHITE]);

    let leaning = draw(Pose { angle: -60.0, ..Pose::default() });
    let bar_height = |x| (0..100).filter(|&y| at(&leaning, x, y) == RED).count();
    assert!(bar_height(30) > bar_height(41) && bar_height(41) > 80, "{} {}", bar_height(30), bar_height(41));
}

#[test]
fn a_lifted_card_casts_a_shadow_that_fades_out() {
    let page = draw(Pose { lift: 1.0, ..Pose::default() });
    let shadow = Vec::from_iter((108..page.area.bottom).step_by(4).map(|y| at(&page, 50, y)[3]));
    assert!(shadow.is_sorted_by(|a, b| a > b) && shadow.len() >= 5 && shadow[0] == 128, "{shadow:?}");
}

#[test]
fn any_pose_and_any_lighting_is_safe() {
    let values = [0.0, -1.0, 0.7, -89.0, 90.0, 1e9, -1e30, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
    for (size, one, other) in [0, 1, 9]
        .into_iter()
        .flat_map(|size| (0..100).map(move |at| (size, values[at / 10], values[at % 10])))
    {
        let pose = Pose { grow: one, angle: other, tilt: one, spin: other, lift: other, shade: one };
        let lighting = Lighting {
            perspective: other,
            thickness: one,
            shadow_offset: [one, other],
            shadow_blur: other,
            ..LIGHTING
        };
        let Some(page) = Page::draw(&side(size), pose, &lighting) else { continue };
        assert!(page.area.width().max(page.area.height()) < 150, "{pose:?}");
        let mut mosaic = Mosaic::default();
        mosaic.arrange(scene(vec![Stamp { page: Rc::new(page), x: 125, y: -3 }]));
        assert!(shown(&mosaic, 126, 1).is_none_or(|pixel| pixel[3] == 255));
    }
}

#[test]
fn a_pose_is_drawn_once_and_the_book_keeps_to_its_bound() {
    let (mut book, side) = (Book::new(LIGHTING), side(100));
    let leaning = |angle| Pose { angle, ..Pose::default() };
    let first = book.page(&side, leaning(30.0)).unwrap();
    assert!(Rc::ptr_eq(&first, &book.page(&side, leaning(210.4)).unwrap()));
    assert!(Rc::ptr_eq(&side.flat, &book.page(&side, leaning(180.0)).unwrap()));
    for spin in 0..120 {
        book.begin_frame(500_000);
        assert!(book.bytes() <= 500_000);
        book.page(&side, Pose { spin: 3.0 * spin as f32, ..Pose::default() });
        assert!(Rc::ptr_eq(&first, &book.page(&side, leaning(30.0)).unwrap()), "a page in use stays");
    }
}

#[test]
fn a_near_page_stands_in_only_for_a_frame_that_has_drawn_its_share() {
    let (mut book, side) = (Book::new(LIGHTING), side(400));
    let spun = |spin| Pose { spin, ..Pose::default() };
    let first = book.page(&side, spun(30.0)).unwrap();
    assert!(Rc::ptr_eq(&first, &book.page(&side, spun(36.0)).unwrap()));
    assert!(!Rc::ptr_eq(&first, &book.page(&side, spun(60.0)).unwrap()));
    book.begin_frame(usize::MAX);
    assert!(!Rc::ptr_eq(&first, &book.page(&side, spun(36.0)).unwrap()));
}

#[test]
fn only_the_patches_that_differ_change_and_a_card_can_leave_the_board() {
    let (mut mosaic, page) = (Mosaic::default(), side(40).flat.clone());
    let cards =
        |y| scene(vec![Stamp { page: page.clone(), x: 0, y: 0 }, Stamp { page: page.clone(), x: 200, y }]);
    assert_eq!((mosaic.arrange(cards(10)), mosaic.arrange(cards(10))), (vec![0, 1], vec![]));
    assert_eq!(mosaic.arrange(cards(-10)), [1, 2]);
    assert_eq!(
        [-11, -10, 29, 30].map(|y| shown(&mosaic, 230, y)),
        [None, Some(WHITE), Some(WHITE), Some(TABLE)]
    );
}

#[test]
fn the_seam_curves_around_a_card_that_is_face_down() {
    let (mut seams, mut stamps, mut mosaic) =
        (Seams::new(40, 4, 10.0, TABLE, WHITE), Vec::new(), Mosaic::default());
    seams.add(0, 0, [1.0, 1.0, 1.0, 0.0], &mut stamps);
    mosaic.arrange(scene(stamps));
    let between_the_opened = [(42, 5), (5, 42)].map(|(x, y)| shown(&mosaic, x, y));
    let toward_the_fourth = [41, 46].map(|at| shown(&mosaic, at, at));
    assert_eq!((between_the_opened, toward_the_fourth), ([Some(WHITE); 2], [Some(WHITE), Some(TABLE)]));
}
