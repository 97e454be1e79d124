use formats::position;
use support::fixture;

#[test]
fn the_odds_of_reference_positions_match() {
    for case in fixture("positions.jsonl") {
        let odds = position::read(case["position"].as_str().unwrap()).unwrap().position.odds().unwrap();
        let expected: Vec<Vec<f64>> = serde_json::from_value(case["probability"].clone()).unwrap();
        assert!(odds.exact && odds.chances.len() == expected.concat().len());
        for (found, expected) in odds.chances.into_iter().zip(expected.concat()) {
            let tolerance = if expected.fract() == 0.0 { 0.0 } else { 1e-9 };
            assert!((found - expected).abs() <= tolerance, "{found}, not {expected}, in {case}");
        }
    }
}
