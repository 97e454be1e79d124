use flipmine::controller::Notice;

use super::{Run, new_game, press_hint, undo};

const POSITION: &str = "4x3x2\nF100\n111H\n001H\n";

impl Run {
    fn copied_position(&mut self) -> String {
        let mut copied = String::new();
        self.act(|this| {
            this.copy_position(|text| {
                copied = text.into();
                true
            })
        });
        copied
    }
}

#[test]
fn a_position_has_odds_and_hints_while_the_own_game_waits_unhelped() {
    let mut run = Run::under_way();
    run.act(|this| this.paste(POSITION));
    assert_eq!(run.controller.mines.advisor.odds().unwrap().chances[11], 1.0);
    run.act(press_hint);
    assert_eq!(run.controller.mines.advisor.hint().unwrap().cards, [7]);
    run.act(press_hint);
    run.turn(2);
    run.act(undo);
    assert_eq!((run.wait(5), run.copied_position().as_str()), (0, POSITION));

    run.act(|this| this.mines.view.close_all());
    run.act(|this| this.mines.set_paused(false));
    assert_eq!(
        (run.picture().as_str(), run.is_assisted(), run.controller.mines.advisor.odds().is_some()),
        (".1......", false, false)
    );
}

#[test]
fn the_odds_of_a_position_do_not_follow_a_game_that_is_brought_back() {
    let mut run = Run::under_way();
    run.act(new_game);
    run.act(|this| this.paste(POSITION));
    run.act(|this| this.mines.games.bring_back());
    run.act(|this| this.mines.set_paused(false));
    assert_eq!((run.picture().as_str(), run.is_assisted()), (".1......", false));
}

#[test]
fn copying_a_position_is_help_and_a_loss_gives_the_one_before_it() {
    let mut run = Run::under_way();
    assert_eq!((run.copied_position().as_str(), run.is_assisted()), ("8x1x3\nH1HHHHHH\n", true));
    run.turn(0);
    assert_eq!(run.copied_position(), "8x1x3\nH1HHHHHH\n");
}

#[test]
fn an_impossible_position_and_a_doubtful_replay_are_shown_with_what_is_wrong() {
    let mut run = Run::under_way();
    run.act(|this| this.paste("3x1x1\n1H0"));
    assert_eq!(
        (run.picture().as_str(), run.controller.mines.advisor.conflict().unwrap().numbers.len()),
        ("1.0", 2)
    );
    run.act(|this| this.paste("Status: won\nWidth: 4\nHeight: 1\nBoard:\n0*00\n0 lr (40 8)"));
    assert_eq!(
        (run.controller.mines.view.watching().is_some(), run.controller.notices.all()),
        (true, &[Notice::DoubtfulReplay][..])
    );
}
