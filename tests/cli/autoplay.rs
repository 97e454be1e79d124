use crate::flipmine;

#[test]
fn the_result_for_a_seed_is_the_same_on_any_number_of_threads() {
    let run = |threads: u8| {
        flipmine(
            &format!(
                "autoplay --level beginner --deal classic --games 300 --seed 3 --json --threads {threads}"
            ),
            "",
        )
        .out
    };
    let report: serde_json::Value = serde_json::from_str(&run(1)).unwrap();
    assert!(report["games"] == 300 && (260..300).contains(&report["won"].as_u64().unwrap()), "{report}");
    assert_eq!([run(2), run(5)], [run(1), run(1)]);
}

#[test]
fn no_guess_games_are_all_won() {
    assert!(
        flipmine("autoplay --games 20 --seed 1", "")
            .out
            .starts_with("Won 20 of 20 games: 100.00% (95% confidence: 83.89%")
    );
}

#[test]
fn with_no_fair_board_each_command_offers_the_opening_deal() {
    for command in ["autoplay --games 1", "generate", "play"] {
        let run = flipmine(&format!("{command} --rows 2 --cols 6 --bombs 1"), "0 0\n");
        assert!(run.err.contains("--deal opening") && !run.out.contains('*'), "{command}: {}", run.err);
    }
}

#[test]
fn the_games_are_played_even_if_no_thread_can_be_started() {
    let arguments = "autoplay --level beginner --deal classic --games 50 --seed 3 --threads 4";
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_flipmine"));
    // No system has room for a stack this large.
    command.args(arguments.split(' ')).env("RUST_MIN_STACK", (1u64 << 60).to_string());
    command.assert().success().stdout(flipmine(arguments, "").out);
}

#[test]
fn a_win_rate_that_needed_no_guess_points_to_the_classic_deal() {
    let advice = |deal| flipmine(&format!("autoplay --games 1 --level beginner {deal}"), "").err;
    assert!(advice("").contains("`--deal classic`"));
    assert_eq!(advice("--deal classic"), "");
}
