//! The commands, on real files.

use super::*;
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    drop(fs::remove_dir_all(&folder));
    fs::create_dir_all(folder.join("level")).unwrap();
    folder
}

/// The exit status, and all that was printed.
fn sweeplab(folder: &Path, arguments: &str) -> (i32, String) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sweeplab"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn a_level_is_imported_given_settings_and_compared() {
    let folder = folder("journey");
    let run = |arguments: &str, status: i32, words: &str| {
        let (code, text) = sweeplab(&folder, arguments);
        assert!(code == status && text.contains(words), "{arguments}: {code} {text}");
        text
    };
    fs::write(folder.join("yard.obj"), YARD).unwrap();
    fs::write(folder.join("hero.txt"), format!("{CHARACTER}Odd=\u{1b}[2J")).unwrap();
    let said = run("import yard.obj -o a.json", 0, "12.00 × 12.00 m, and 0.40 m high");
    assert!(said.contains("6.8 × 6.8 capsules") && said.contains("render mesh may differ"));
    run("import yard.obj -o b.json --unit ft --up y", 0, "3.66 × 3.66 m");
    assert!(said.contains("spawn      ") && said.contains("90.15, yaw"), "{said}");
    run("import yard.obj -o b.json --spawn 500,-200,300,45", 0, "500, -200, 130.15, yaw 45°");
    run("import yard.obj -o b.json --spawn (X=-400,Y=0,Z=9)", 0, "-400, 0, 90.15, yaw 0°");
    run("import yard.obj -o b.json --spawn 1,2", 2, "give three numbers");
    run("import yard.obj -o b.json --collision step=hull", 0, "collides as one hull: Step.");
    run("import yard.obj -o b.json --collision Stop=box", 2, "with names are: Floor, Step.");
    fs::write(folder.join("a.csv"), run("run a.json --csv", 0, "time,x,y,z,")).unwrap();
    run("compare a.json a.csv", 0, "stays within 1 cm of the run, over 301 positions");
    let frames = fs::read_to_string(folder.join("a.csv")).unwrap();
    fs::write(folder.join("short.csv"), frames.lines().take(2).collect::<Vec<_>>().join("\n"))
        .unwrap();
    run("compare a.json short.csv", 1, "Too little was compared");

    assert!(
        !run("settings a.json --paste hero.txt -o b.json", 0, "line 20: Mass").contains('\u{1b}')
    );
    run("settings b.json", 0, "GetCharacterMovement()->SetWalkableFloorAngle(50.0f);");
    run("compare b.json a.csv", 1, "They first part at 0 s");
    run("settings b.json --preset defaults -o b.json", 0, "Left at the class default");
    run("settings b.json", 0, "Every setting has its class default");
    run("settings b.json --paste yard.obj", 2, "no settings in it");
}

#[test]
fn a_failed_import_leaves_the_output_as_it_was() {
    let folder = folder("failed");
    fs::write(folder.join("bad.obj"), format!("{YARD}f 1 2 99")).unwrap();
    fs::write(folder.join("out.json"), "work").unwrap();
    let (status, text) = sweeplab(&folder, "import bad.obj -o out.json");
    assert!(status == 2 && text.contains("bad.obj: line 23: there is no vertex 99"), "{text}");
    assert_eq!(fs::read_to_string(folder.join("out.json")).unwrap(), "work");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_gltf_reads_files_in_its_own_folder_only() {
    let folder = folder("confined");
    fs::write(folder.join("outside.bin"), gltf::buffer()).unwrap();
    fs::write(folder.join("level/inside.bin"), gltf::buffer()).unwrap();
    let import = |uri: &str| {
        fs::write(
            folder.join("level/a.gltf"),
            gltf::document(json!({"buffers/0/uri": uri})).to_string(),
        )
        .unwrap();
        let result = sweeplab(&folder, "import level/a.gltf -o out.json");
        assert_eq!(result.0, sweeplab(&folder.join("level"), "import a.gltf -o out.json").0);
        result
    };
    assert_eq!(import("inside.bin").0, 0);
    let mut escapes = vec!["../outside.bin"];
    #[cfg(unix)]
    for (target, link, uri) in
        [("../outside.bin", "link.bin", "link.bin"), ("..", "up", "up/outside.bin")]
    {
        std::os::unix::fs::symlink(target, folder.join("level").join(link)).unwrap();
        escapes.push(uri);
    }
    for uri in escapes {
        let (status, text) = import(uri);
        assert!(status == 2 && text.contains("outside the level's own folder"), "{uri}: {text}");
    }
}
