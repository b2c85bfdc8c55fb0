use super::*;
use crate::math::Random;
use crate::scenario::characters::{Keyframe, Look};
use crate::scenario::grid;

const BASE: &str = "https://example.org/sweeplab/";

fn preset(name: &str) -> Scenario {
    let path = format!("{}/scenarios/{name}.json", env!("CARGO_MANIFEST_DIR"));
    Scenario::from_json(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn message(link: &str) -> String {
    Shared::from_link(link).unwrap_err().to_string()
}

#[test]
fn any_keyframe_comes_back_bit_for_bit() {
    let mut random = Random(7);
    let mut pick =
        |choices: &[&'static str]| choices[(random.unit() * choices.len() as f64) as usize];
    for _ in 0..60 {
        let keys: Vec<_> = (0..30)
            .map(|tick| {
                let at = f64::from(tick) / 20.0;
                let fields = [
                    pick(&[
                        "",
                        "",
                        r#","move":[1,0,0]"#,
                        r#","move":[-0.37,-1,0]"#,
                        r#","move":[0,0.5,0]"#,
                    ]),
                    pick(&["", r#","look":{"yaw":-180}"#, r#","look":{"yaw":90,"pitch":-45}"#]),
                    pick(&[
                        "",
                        r#","jump":true"#,
                        r#","crouch":false,"sprint":true"#,
                        r#","stop":true"#,
                    ]),
                    pick(&[
                        "",
                        "",
                        r#","play":"vault""#,
                        r#","move_space":"view","follow_route":false"#,
                    ]),
                ];
                let odd = pick(&[
                    r#","move":[0.123,-0.0,2]"#,
                    r#","look":{"yaw":180}"#,
                    r#","move":[-0.0,0,0]"#,
                    r#","look":{}"#,
                ]);
                format!(
                    r#"{{"at":{at}{}}}"#,
                    if pick(&["odd", "", "", "", "", "", "", "", "", ""]).is_empty() {
                        fields.concat()
                    } else {
                        odd.into()
                    }
                )
            })
            .collect();
        let character = |name| {
            format!(r#"{{"name":"{name}","position":[0,0,0],"inputs":[{}]}}"#, keys.join(","))
        };
        let text = format!(
            r#"{{"version":1,"duration":0.1,"level":{{"shapes":[]}},"characters":[{},{}]}}"#,
            character("a"),
            character("б")
        );
        let scenario = Scenario::from_json(&text).unwrap();
        let opened = Shared::from_link(&scenario.to_link(BASE).unwrap()).unwrap();
        assert_eq!(opened.scenario.to_json(), scenario.to_json());
    }
}

#[test]
fn a_link_is_found_in_prose_and_across_wrapped_lines_whatever_its_host() {
    let scenario = preset("ledges");
    let link = scenario.to_link("http://localhost:9/#old").unwrap();
    let (head, tail) = link.split_at(70);
    for text in [
        format!("See #3 (<{link}>)."),
        format!("{head}\r\n  {tail}\n"),
        link[link.find('#').unwrap()..].into(),
    ] {
        assert!(is_link(&text));
        assert_eq!(Shared::from_link(&text).unwrap().scenario.to_json(), scenario.to_json());
    }
    assert!(!is_link(&format!(r#" {{"description": "{link}"}}"#)));
}

#[test]
fn every_cut_and_every_changed_character_gets_a_plain_message() {
    let link = preset("ledges").to_link(BASE).unwrap();
    let body = link.find("#v1.").unwrap() + 4;
    for end in 0..link.len() {
        assert!(message(&link[..end]).contains("cut off"), "cut at {end}");
    }
    for at in body..link.len() - CHECKSUM_DIGITS - 1 {
        let other = if &link[at..=at] == "A" { "B" } else { "A" };
        assert_eq!(message(&format!("{}{other}{}", &link[..at], &link[at + 1..])), DAMAGED);
    }
    assert!(message(&link.replace("#v1.", "#v2.")).contains("version 2"));
}

#[test]
fn a_damaged_payload_with_a_good_checksum_never_panics() {
    let (mut scenario, mut random) = (preset("tour"), Random(1));
    let turn = |tick: u64| Keyframe {
        at: grid::time(2 * tick, 60.0),
        look: Some(Look { yaw: Some(grid::angle((random.unit() * 20.0) as i32)), pitch: None }),
        ..Keyframe::default()
    };
    scenario.document.characters[0].inputs = (0..1800).map(turn).collect();
    // The count of refusals below is for a link of the first release's fields.
    scenario.document.rules = None;
    let link = scenario.to_link("").unwrap();
    let bytes = URL_SAFE_NO_PAD.decode(link.split('.').nth(1).unwrap()).unwrap();
    let (mut random, mut refused) = (Random(3), 0);
    for _ in 0..300 {
        let mut bytes = bytes.clone();
        let at = (random.unit() * bytes.len() as f64) as usize;
        bytes[at] = (random.unit() * 256.0) as u8;
        refused += usize::from(Shared::from_payload(&bytes).is_err());
    }
    assert!(refused > 100, "only {refused} were refused");
}

#[test]
fn a_small_link_may_not_unfold_without_limit() {
    let fingerprint = Fingerprint::of(0, &mut [0].into_iter());
    let payload =
        Payload { text_length: usize::MAX / 2, text: Vec::new(), inputs: Vec::new(), fingerprint };
    let error = Shared::from_payload(&postcard::to_allocvec(&payload).unwrap()).unwrap_err();
    assert!(error.to_string().contains("limit of 8000000 bytes"));
}

#[test]
fn too_large_a_scenario_is_offered_as_a_file() {
    let mut random = Random(5);
    let mut scenario = preset("ledges");
    scenario.document.description = Some((0..9000).map(|_| random.unit().to_string()).collect());
    assert_eq!(scenario.to_link(BASE).unwrap_err().to_string(), TOO_LARGE);
}
