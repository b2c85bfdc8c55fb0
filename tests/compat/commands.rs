//! Every command and flag of `sweeplab`. Never edit this file: see main.rs.

use crate::{FLOOR_OBJ, NETWORKED, SLOTTED_FLOOR, step_scenario};
use serde_json::Value;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

/// A folder of inputs, to run commands in.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compat").join(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir_all(path.join("good")).unwrap();
        let folder = Self(path);
        folder.write("good/low.json", &step_scenario(40.0));
        folder.write("high.json", &step_scenario(46.0));
        folder.write("net.json", NETWORKED);
        folder
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.0.join(file), text).unwrap();
    }

    /// Gives what the command prints. Its standard input is always `high.json`.
    #[track_caller]
    fn run(&self, status: i32, line: &str) -> String {
        let output = Command::new(env!("CARGO_BIN_EXE_sweeplab"))
            .args(line.split(' '))
            .current_dir(&self.0)
            .env("SWEEPLAB_BASE_URL", "https://default.invalid/")
            .stdin(File::open(self.0.join("high.json")).unwrap())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn run_schema_help_and_version() {
    let folder = Folder::new("run");
    folder.run(0, "run good net.json");
    folder.run(1, "run good/low.json -");
    folder.run(2, "run missing.json");
    let frames: Vec<_> = folder.run(0, "run good/low.json --frames").lines().map(json).collect();
    assert_eq!(
        (frames.len(), &frames[90]["tick"], &frames[90]["mode"]),
        (91, &90.into(), &"walking".into())
    );
    assert_eq!(frames[0]["position"], json("[0.0, 0.0, 90.15]"));
    assert_eq!(folder.run(0, "run good/low.json --csv").lines().count(), 92);
    assert!(json(&folder.run(0, "schema"))["properties"]["characters"].is_object());
    for line in ["help", "--help", "-h"] {
        assert!(folder.run(0, line).contains("minimize"));
    }
    for line in ["--version", "-V"] {
        assert!(folder.run(0, line).starts_with("sweeplab "));
    }
}

#[test]
fn explain_link_solve_and_minimize() {
    let folder = Folder::new("explain");
    assert!(folder.run(0, "explain high.json").contains("MaxStepHeight is 45"));
    let told = json(&folder.run(0, "explain net.json --tick 9 --character hero --view ann --json"));
    assert_eq!(
        (&told["tick"], &told["character"], &told["view"]),
        (&9.into(), &"hero".into(), &"ann".into())
    );
    assert!(told["updates"][0]["entries"][0]["text"].is_string() && told["headline"].is_string());

    assert!(folder.run(0, "link high.json").starts_with("https://default.invalid/#v"));
    let link = folder.run(
        0,
        "link net.json --base-url https://other.invalid/ --tick 9 --character hero --view ann",
    );
    assert!(link.starts_with("https://other.invalid/#v"));
    let opened = json(&folder.run(0, &format!("explain {} --json", link.trim())));
    assert_eq!((&opened["tick"], &opened["character"]), (&9.into(), &"hero".into()));
    assert!(folder.run(0, "link - --report").contains("MaxStepHeight is 45"));

    assert!(
        folder.run(0, "solve high.json --setting MaxStepHeight --expectation 1").contains("46")
    );
    assert_eq!(
        json(&folder.run(0, "minimize high.json"))["level"]["shapes"].as_array().unwrap().len(),
        2
    );
    for (flag, file) in [("-o", "a.json"), ("--out", "b.json")] {
        folder.run(0, &format!("minimize high.json {flag} {file}"));
        folder.run(1, &format!("run {file}"));
    }
}

#[test]
fn import_and_settings() {
    let folder = Folder::new("import");
    folder.write("floor.obj", FLOOR_OBJ);
    folder.write("pasted.txt", "MaxStepHeight=50\n");
    folder.run(0, "import floor.obj --output floor.json --unit m --up y --settings pasted.txt");
    folder.run(0, "run floor.json");
    assert!(folder.run(0, "settings floor.json").contains("MaxStepHeight = 50"));
    assert_eq!(
        json(&folder.run(0, "import floor.obj -o -"))["characters"].as_array().unwrap().len(),
        1
    );

    let listed = folder.run(0, "settings high.json --paste pasted.txt --all --output fixed.json");
    assert!(listed.contains("JumpZVelocity"));
    folder.run(0, "run fixed.json");
    folder.run(0, "settings fixed.json --preset defaults -o plain.json");
    folder.run(1, "run plain.json");
    folder.run(0, "settings net.json --preset third-person --character hero -o third.json");
    assert!(folder.run(0, "settings third.json --character hero").contains("MaxWalkSpeed = 500"));
    assert!(!folder.run(0, "settings third.json").contains("MaxWalkSpeed"));
}

#[test]
fn compare() {
    let folder = Folder::new("compare");
    folder.write("low.csv", &folder.run(0, "run good/low.json --csv"));
    for align in ["auto", "clock", "first-sample", "first-move"] {
        folder.run(0, &format!("compare good/low.json low.csv --align {align} --from-spawn"));
    }
    folder.run(1, "compare high.json low.csv");
    folder.run(0, "compare high.json low.csv --tolerance 2000");
    folder.write("still.csv", "time,x,y,z\n0,0,500,90.15\n1,0,500,90.15\n");
    folder.run(0, "compare net.json still.csv --align clock --character idle --view ann");
    folder.run(1, "compare net.json still.csv --align clock --character hero --view ann");
}

#[test]
fn hunt() {
    let folder = Folder::new("hunt");
    folder.write("slot.json", SLOTTED_FLOOR);
    let report = json(
        &folder.run(1, "hunt slot.json --ticks 20000 --seed 1 --threads 1 --out found --json"),
    );
    assert!(report["seed"] == 1 && report["ticks"].is_u64() && report["area"].is_number());
    let findings = report["findings"].as_array().unwrap();
    let finding = findings.iter().find(|finding| finding["fault"] == "through_gap").unwrap();
    assert!(
        finding["position"].is_array()
            && finding["summary"].is_string()
            && finding["reached"] == true
    );
    let file = finding["file"].as_str().unwrap();
    folder.run(1, &format!("run found/{file}"));
    folder.run(1, "hunt slot.json --ticks 20000 --seed 1 -o again");
    assert!(folder.0.join("again").join(file).exists());
}
