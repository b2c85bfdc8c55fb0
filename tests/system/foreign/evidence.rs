//! A comparison passes only on enough of the right numbers.

use super::logs::{against, csv, run, written};
use serde_json::json;
use sweeplab::tools::compare::{Comparison, Options};

type Line = fn(f64, [f64; 3]) -> String;

fn compared(text: impl AsRef<[u8]>) -> Comparison {
    against(text, Options::default()).unwrap()
}

fn stamp(time: f64) -> String {
    format!("[2026.01.01-10.00.{:02}:{:03}][  0]", time as u32, (time.fract() * 1e3).round())
}

fn vector([x, y, z]: [f64; 3]) -> String {
    format!("X={x:.3} Y={y:.3} Z={z:.3}")
}

#[test]
fn other_numbers_and_vectors_on_a_line_are_not_its_time_or_position() {
    let forms: [Line; 10] = [
        |t, at| format!("{}LogTemp: Speed: {:.2} Location: {}", stamp(t), t * 600.0, vector(at)),
        |t, at| format!("{}LogTemp: {:.2} {}", stamp(t), t * 600.0, vector(at)),
        |t, at| format!("{}LogBlueprintUserMessages: [BP_C_0] Client 1: {}", stamp(t), vector(at)),
        |_, at| format!("LogTemp: Player 2 health 100 at {}", vector(at)),
        |t, at| format!("LogTemp: Delta Time: 0.016 Time: {t} {}", vector(at)),
        |t, at| format!("LogTemp: Frame {} {}", (t * 60.0).round(), vector(at)),
        |t, at| format!("t={t} Velocity: {} Location: {}", vector([7.0; 3]), vector(at)),
        |t, at| format!("t={t} CameraLocation={} Pos={}", vector([7.0; 3]), vector(at)),
        |t, [x, y, z]| match y {
            0.0 => format!("LogTemp: t={t} V(X={x:.2}, Z={z:.2})"),
            _ => format!("LogTemp: t={t} V(X={x:.2}, Y={y:.2}, Z={z:.2})"),
        },
        |t, at| {
            let other = format!("LogNavigation: Warning: no path to {}\n", vector([7.0; 3]));
            format!("{other}{other}LogTemp: t={t} {}", vector(at))
        },
    ];
    for line in forms {
        let text = written(run(json!({})), line);
        let right = compared(&text);
        assert!(right.agrees && right.compared == 61, "{}\n{text}", right.verdict);
        let wrong = compared(written(run(json!({"characters/0/inputs/0/move": [0, 1, 0]})), line));
        assert!(!wrong.agrees && wrong.divergence.is_some(), "{}\n{text}", wrong.verdict);
    }
}

#[test]
fn of_two_peers_in_one_log_one_is_used_and_named() {
    let text = written(run(json!({})), |t, at| {
        let line = |peer, at| {
            format!("{}LogBlueprintUserMessages: [BP_C_0] {peer}: {}", stamp(t), vector(at))
        };
        format!("{}\n{}", line("Server", at), line("Client 1", [7.0; 3]))
    });
    let comparison = compared(text);
    assert!(
        comparison.agrees
            && comparison.notes.concat().contains("2 paths, and this was used: BP_C_0 Server")
    );
}

#[test]
fn little_evidence_is_no_agreement() {
    let whole = written(run(json!({})), csv);
    let rows: Vec<_> = whole.lines().collect();
    let later = |count: u32, x: f64| -> String {
        (1..=count).map(|n| csv(1.0 + f64::from(n), [x, 0.0, 90.15]) + "\n").collect()
    };
    let blank: String = (0..100).map(|n| format!("{},,,\n", 2 + n)).collect();
    for (text, words) in [
        (rows[0].to_owned(), "only 1 position, over 0 s"),
        ([rows[0], rows[60]].join("\n"), "only 2 positions"),
        (rows[..12].join("\n"), "only 12 positions, over 0.183 s"),
        (
            whole.clone() + &later(551, 1450.0),
            "only 61 of the log's 612 positions. The run lasts 1 s",
        ),
        (whole.clone() + &later(5, 9000.0), "cm of travel"),
        (format!("t,x,y,z\n{whole}{blank}"), "only 61 of the log's 161 positions. Remove or mend"),
    ] {
        let comparison = compared(text);
        assert!(!comparison.agrees && comparison.divergence.is_none(), "{}", comparison.verdict);
        assert!(
            comparison.verdict.starts_with("Too little") && comparison.verdict.contains(words),
            "{}",
            comparison.verdict
        );
    }
    let most = compared(whole + &later(2, 1450.0));
    assert!(
        most.agrees && most.verdict.contains("over 61 of its 63 positions"),
        "{}",
        most.verdict
    );
}

#[test]
fn standing_still_says_nothing_of_a_run_that_moves() {
    use sweeplab::tools::compare::{Log, compare};
    let log = written(run(json!({"characters/0/inputs": []})), csv);
    let agrees = |changes| {
        compare(run(changes), &Log::read(log.as_bytes()).unwrap(), Options::default())
            .unwrap()
            .agrees
    };
    assert!(agrees(json!({"characters/0/inputs": []})));
    assert!(!agrees(json!({"duration": 3, "characters/0/inputs/0/at": 2})));
}

#[test]
fn the_distance_that_is_quoted_is_beyond_the_tolerance() {
    let difference = |offset: [f64; 2]| {
        let text = format!("t,x,y,z\n0,1000,{},{}", offset[0], 90.15 + offset[1]);
        compared(text).divergence.unwrap().difference
    };
    assert_eq!(difference([0.6, 0.9]), "1.08 cm away, mostly higher");
    assert_eq!(difference([0.0, 1.002]), "1.002 cm higher");
}
