//! Uses the Rust items that the docs show.

use std::time::Duration;

use flipmine::{AnimType, Card, Deal, Event, Layout, Mark, MoveError, OperateConnector, SetupError, Status};

/// A bomb, a 1 and three more cards.
fn small_game() -> OperateConnector {
    let mut connector = OperateConnector::new(1);
    connector.load(Layout::new(1, 5, [0, 3]).unwrap());
    connector.take_events();
    connector
}

#[test]
fn the_properties_deal_a_game() -> Result<(), SetupError> {
    let mut connector = OperateConnector::new(7);
    connector.set_anim_type(AnimType::Random);
    connector.take_events();
    connector.set_plat_rows(16);
    connector.set_plat_cols(30);
    connector.set_bomb_count(99);
    connector.set_anim_type(AnimType::CentreSpread);
    let events: Vec<Event> = connector.take_events();
    assert_eq!(
        events,
        [
            Event::PlatRowsChanged(16),
            Event::PlatColsChanged(30),
            Event::BombCountChanged(99),
            Event::AnimTypeChanged(AnimType::CentreSpread)
        ]
    );
    let sizes: [i32; 3] = [connector.plat_rows(), connector.plat_cols(), connector.bomb_count()];
    assert_eq!(
        (sizes, connector.anim_type(), connector.anim_pinned()),
        ([16, 30, 99], AnimType::CentreSpread, true)
    );
    connector.set_anim_pinned(false);

    for deal in [Deal::NoGuess, Deal::Opening, Deal::Classic] {
        connector.set_deal(deal);
        connector.reconstruction()?;
        assert!(connector.take_events().contains(&Event::Dealt) && connector.map_bomb().is_none());
        let value: Result<i8, MoveError> = connector.is_bomb(255);
        let (map, shape): (Option<&[i8]>, (usize, usize)) = (connector.map_bomb(), connector.shape());
        assert_eq!((value.ok(), shape, connector.deal()), (map.map(|map| map[255]), (16, 30), deal));
    }
    Ok(())
}

#[test]
fn a_game_is_played_paused_lost_undone_and_won() -> Result<(), MoveError> {
    let mut connector = small_game();
    connector.set_question_marks(true);
    connector.is_bomb(1)?;
    connector.cycle_mark(0)?;
    let events = connector.take_events();
    let turned = Event::BlankClearing { index: 1, board: 1, duration: 200 };
    assert_eq!(events, [turned, Event::Marked { index: 0, mark: Mark::Flag }]);

    connector.set_time(Duration::from_secs(2));
    connector.set_paused(true);
    connector.set_time(Duration::from_secs(9));
    assert!(connector.paused() && connector.question_marks());
    assert_eq!((connector.elapsed(), connector.bombs_left()), (Duration::from_secs(2), 1));
    connector.set_paused(false);

    connector.is_bomb(3)?;
    let events = connector.take_events();
    assert!(events.contains(&Event::Exploded { index: 3 }) && events.ends_with(&[Event::GameFailure]));
    let cards: &[Card] = connector.cards();
    let Card { value, mark, fatal, .. } = cards[3];
    assert_eq!((value, mark, fatal), (Some(-1), Mark::None, true));

    connector.undo()?;
    assert!(connector.assisted() && connector.take_events() == [Event::Restored]);
    connector.chord(1)?;
    connector.is_bomb(4)?;
    assert!(connector.take_events().ends_with(&[Event::GameWin]));
    connector.retry();
    assert_eq!(connector.status(), Status::Playing);
    Ok(())
}

#[test]
fn a_layout_describes_itself_or_is_refused() {
    let layout = Layout::new(2, 3, vec![0]).unwrap();
    let figures: [usize; 4] = [layout.rows(), layout.cols(), layout.bombs(), layout.three_bv()];
    assert_eq!((figures, layout.values()), ([2, 3, 1, 2], &[-1, 1, 0, 1, 1, 0][..]));
    assert_eq!(Ok(layout.clone()), Layout::new(2, 3, 0..1));

    assert_eq!(Layout::new(0, 3, []), Err(SetupError::Rows));
    assert_eq!(Layout::new(3, 256, []), Err(SetupError::Cols));
    assert_eq!(Layout::new(1, 2, [0, 1]), Err(SetupError::Bombs { max: 1 }));
    assert_eq!(Layout::new(1, 2, [2]), Err(SetupError::BombOffBoard(2)));
}

#[test]
fn each_refused_move_has_its_error() {
    let mut connector = small_game();
    assert_eq!(connector.undo(), Err(MoveError::NothingToUndo));
    assert_eq!(connector.is_bomb(5), Err(MoveError::OffBoard));
    connector.is_bomb(1).unwrap();
    assert_eq!(connector.is_bomb(1), Err(MoveError::AlreadyOpen));
    assert_eq!(connector.chord(2), Err(MoveError::NotANumber));
    assert_eq!(connector.chord(1), Err(MoveError::FlagsDiffer { number: 1, flags: 0 }));
    connector.cycle_mark(0).unwrap();
    assert_eq!(connector.is_bomb(0), Err(MoveError::Flagged));
    connector.chord(1).unwrap();
    assert_eq!(connector.chord(1), Err(MoveError::NothingToTurn));
    connector.set_paused(true);
    assert_eq!(connector.is_bomb(4), Err(MoveError::Paused));
    connector.set_paused(false);
    connector.is_bomb(4).unwrap();
    assert_eq!(connector.is_bomb(3), Err(MoveError::GameOver));

    connector.set_plat_rows(2);
    connector.set_plat_cols(6);
    connector.set_bomb_count(1);
    connector.reconstruction().unwrap();
    assert_eq!(connector.is_bomb(0), Err(MoveError::NoFairBoard));
}
