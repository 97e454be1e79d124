use flipmine::motion::{Deal, DealtView, Effect, Flip, Motion, Pose, Track};

fn moved(x: f32, grow: f32) -> Pose {
    [x, 0.0, grow, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
}

#[test]
fn a_track_follows_its_curve_and_a_hidden_card_appears_at_once() {
    let curve = |progress: f32| moved((progress * 6.0).sin(), if progress < 0.5 { -1.0 } else { 0.0 });
    let track = Track::sample(curve);
    for progress in (0..=1000).map(|step| step as f32 / 1000.0) {
        let pose = track.at(progress);
        assert!((pose[0] - curve(progress)[0]).abs() < 0.03 && [-1.0, 0.0].contains(&pose[2]), "{progress}");
    }
    assert_eq!(Track::sample(|progress| moved(f32::NAN, 1.0 / progress)).at(0.0), moved(0.0, 1e5));
}

#[test]
fn a_deal_from_the_left_edge_still_starts_there_on_a_wider_board() {
    let cards = (0..4).map(|col| Track::sample(|progress| moved((col as f32 + 0.5) * (progress - 1.0), 0.0)));
    let deal = Deal(vec![DealtView { rows: 1, cols: 4, cards: cards.collect() }]);
    assert_eq!([1, 4, 10].map(|col| deal.pose([3, 12], [2, col], 0.0)[0]), [-1.5, -4.5, -10.5]);
}

#[test]
fn an_export_keeps_the_effects_that_came_from_other_markup() {
    let with_flips = |name: &str, ids: &[&str]| Motion {
        flips: ids
            .iter()
            .map(|&id| Effect { id: id.into(), name: name.into(), samples: Flip(vec![]) })
            .collect(),
        ..Motion::default()
    };
    let merged = with_flips("new", &["whirl"]).with_those_of(with_flips("old", &["twirl", "whirl"]));
    let flips = Vec::from_iter(merged.flips.iter().map(|flip| format!("{} {}", flip.name, flip.id)));
    assert_eq!(flips, ["new whirl", "old twirl"]);
}
