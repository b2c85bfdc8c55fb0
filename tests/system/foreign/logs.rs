use super::*;
use crate::support::{floor, game, start, with};
use serde_json::json;
use sweeplab::tools::compare::{Align, Comparison, Log, Options, compare, write_csv};

pub fn run(changes: Value) -> Simulation {
    let document = json!({"version": 1, "duration": 1, "level": {"shapes": [floor()]},
        "characters": [{"name": "a", "position": [1000, 0, 90.15], "inputs": [{"at": 0.1, "move": [1, 0, 0]}]}]});
    start(&with(document, changes))
}

/// A line for each frame of a run, from its time and position.
pub fn written(mut simulation: Simulation, line: impl Fn(f64, [f64; 3]) -> String) -> String {
    let mut next = || {
        let frame = simulation.frame(0, 0);
        let text = line(frame.time, frame.position.to_array());
        simulation.step();
        text + "\n"
    };
    (0..=60).map(|_| next()).collect()
}

pub fn against(text: impl AsRef<[u8]>, options: Options) -> Result<Comparison, String> {
    Log::read(text.as_ref())
        .and_then(|log| compare(run(json!({})), &log, options))
        .map_err(|error| error.to_string())
}

pub fn csv(time: f64, [x, y, z]: [f64; 3]) -> String {
    format!("{time:.6},{x:.3},{y:.3},{z:.3}")
}

#[test]
fn every_ordinary_form_of_log_is_the_same_path() {
    type Line = fn(f64, [f64; 3]) -> String;
    let forms: [(&str, Line); 16] = [
        ("ｔ，ｘ，ｙ，ｚ\n", |t, at| format!("({})", csv(t, at).replace('1', "１"))),
        ("t,x (m),y,z\n", |t, [x, y, z]| format!("{t},{},({y}),{z}", x / 100.0)),
        ("", csv),
        ("Play 3, level two\n\n# time,x,y,z\n", csv),
        ("时间,X,Y,Z\n", csv),
        ("sep=;\nTime;X;Y;Z\n", |t, at| csv(t, at).replace(',', ";").replace('.', ",")),
        ("t\tx\ty\tz\n", |t, at| csv(t, at).replace(',', "\t")),
        ("", |t, at| format!("  {}", csv(t, at).replace(',', "   "))),
        ("\"time\", \"x\", \"y\", \"z\"\n", |t, at| {
            format!("\"{}\",", csv(t, at).replace(',', "\",\"").replace('.', ","))
        }),
        ("Vel X,Location.Z (m),Location.Y (m),Location.X (m),Time (ms)\n", |t, [x, y, z]| {
            format!("7,{},{},{},{}", z / 100.0, y / 100.0, x / 100.0, t * 1e3)
        }),
        ("frame,pos_x,pos_y,pos_z\n", |t, at| csv((t * 60.0).round(), at)),
        ("", |t, at| {
            format!("[2025.03.01-14.05.59:123][ 17]LogTemp: Warning: {}", csv(t + 812.0, at))
        }),
        ("LogInit: Ready\n", |t, [x, y, z]| {
            format!(
                "[2025.03.01-14.05.59:123][ 17]LogTemp: t={t} Vel=(X=1,Y=2,Z=3) Loc=(X={x},Y={y},Z={z})"
            )
        }),
        ("", |t, [x, y, z]| {
            format!("LogBlueprintUserMessages: [BP_Hero_C_0] {t:.6} X={x:.3} Y={y:.3} Z={z:.3}")
        }),
        ("", |t, [x, y, z]| {
            format!(
                "[2025.03.01-14.05.{:02}:{:03}][  1]LogTemp: X={x:.3} Y={y:.3} Z={z:.3}",
                t as u32,
                (t.fract() * 1e3).round()
            )
        }),
        ("", |_, [x, y, z]| format!("(X={x},Y={y},Z={z})")),
    ];
    for (heading, line) in forms {
        let text = heading.to_owned() + &written(run(json!({})), line);
        for bytes in encodings(&text) {
            let comparison = against(bytes, Options::default())
                .unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert!(
                comparison.agrees && comparison.compared == 61,
                "{}\n{text}",
                comparison.verdict
            );
        }
    }
}

#[test]
fn the_first_divergence_is_found_and_named() {
    let jump =
        json!({"characters/0/inputs": [{"at": 0.1, "move": [1, 0, 0]}, {"at": 0.5, "jump": true}]});
    let text = format!("time,x,y,z\n\n{}", written(run(jump), csv));
    let mut options = Options::default();
    let divergence = against(&text, options).unwrap().divergence.unwrap();
    // 420 cm/s for a sixtieth of a second, less gravity's 0.14 cm.
    assert_eq!(
        (divergence.tick, divergence.line, divergence.difference.as_str()),
        (31, 34, "6.86 cm higher")
    );
    options.tolerance = 15.0;
    assert_eq!(against(&text, options).unwrap().divergence.unwrap().tick, 33);
    let veering = written(run(json!({"characters/0/inputs/0/move": [1, 0.1, 0]})), csv);
    assert!(
        against(veering, Options::default())
            .unwrap()
            .verdict
            .contains("cm to the right, while the run is walking")
    );
}

#[test]
fn a_log_can_be_moved_to_the_spawn_and_to_the_first_move() {
    let text =
        written(run(json!({"characters/0/inputs/0/at": 0.4, "characters/0/position/1": 700})), csv);
    let mut options = Options::default();
    assert_eq!(against(&text, options).unwrap().divergence.unwrap().tick, 0);
    options.from_spawn = true;
    assert!(against(&text, options).unwrap().divergence.unwrap().difference.ends_with("behind"));
    options.align = Align::FirstMove;
    assert_eq!(against(&text, options).unwrap().divergence, None);
}

#[test]
fn a_number_in_brackets_is_negative() {
    let divergence = against("t,x,y,z\n0,1000,(5.5),90.15", Options::default()).unwrap().divergence;
    assert_eq!(divergence.unwrap().theirs.y, -5.5);
}

#[test]
fn the_decimal_mark_is_the_one_that_some_number_needs() {
    let first = |rows: &[u8]| {
        let comparison = against([b"t;x;y;z\n", rows].concat(), Options::default()).unwrap();
        (comparison.divergence.unwrap().theirs.to_array(), comparison.notes.concat())
    };
    assert_eq!(first(b"0,000;1,250;2,500;90,150").0, [1.25, 2.5, 90.15]);
    assert_eq!(first(b"0;1,250;2,500;90.15").0, [1250.0, 2500.0, 90.15]);
    assert_eq!(first(b"0;1.250;2\xa0500;90,15").0, [1250.0, 2500.0, 90.15]);
    let (position, notes) = first(b"0;1,250;2;90");
    assert!(position.contains(&1250.0) && notes.contains("`1,250` on line 2 was taken to be 1250"));
}

#[test]
fn faults_are_refused_with_their_line() {
    for (text, words) in [
        ("time,x,y,z\n0,1,2,3\n1,1,NaN,3", "line 3: y is `NaN`"),
        ("time,x,y,z\n0,1,2,3\n1,1,2", "line 3: z is missing"),
        ("1,1,2,3\n0.5,1,2,3", "line 2: the time goes back"),
        ("t=0 X=1 Y=2 Z=3\nt=1 X=nan Y=2 Z=3", "line 2: can't read the numbers"),
        ("time,x,y\n0,1,2", "line 1: the heading has no column for z"),
        (
            "t;x;y;z\n0;1.5;2;3\n1;1,5;2;3",
            "line 3: x is `1,5`, but other numbers have a decimal point",
        ),
        ("Dear diary", "no positions"),
    ] {
        assert_refused(against(text, Options::default()), words);
    }
}

#[test]
fn exported_frames_read_back_exactly_and_names_are_not_formulas() {
    let simulation = start(&game(50.0, json!({"characters/0/name": "=1+1, \"a\""})));
    let (mut stepped, mut text) = (simulation.clone(), Vec::new());
    for _ in 0..=180 {
        write_csv(&stepped, &mut text).unwrap();
        stepped.step();
    }
    let lines: Vec<_> = std::str::from_utf8(&text).unwrap().lines().collect();
    assert_eq!(
        lines[0],
        "time,x,y,z,vx,vy,vz,yaw,mode,tick,view,character,mesh_x,mesh_y,mesh_z,corrections"
    );
    assert_eq!(lines[1], r#"0,0,0,90.15,0,0,0,0,walking,0,authority,"'=1+1, ""a""",0,0,90.15,0"#);
    let mut options = Options::default();
    options.tolerance = 1e-9;
    let comparison = compare(simulation, &Log::read(&text).unwrap(), options).unwrap();
    assert_eq!((comparison.divergence, comparison.compared), (None, 181));
}
