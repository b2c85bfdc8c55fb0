//! `sweeplab import`.

use crate::{Failure, foreign, inert, output, settings};
use std::io::Write;
use std::path::{Path, PathBuf};
use sweeplab::DVec3;
use sweeplab::movement::Params;
use sweeplab::tools::import::{self, Collision, MAX_BYTES, Options, Placed, Summary, UpAxis};

const UNITS: [(&str, f64); 5] =
    [("m", 100.0), ("cm", 1.0), ("mm", 0.1), ("in", 2.54), ("ft", 30.48)];

#[derive(clap::Args)]
pub struct Import {
    /// A .glb, .gltf, .obj or .t3d, or `-` for standard input.
    level: PathBuf,
    /// The scenario to write, or `-` for standard output.
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The file's unit: m, cm, mm, in, ft, or a number of centimetres. For OBJ it is guessed.
    #[arg(long, value_parser = unit)]
    unit: Option<f64>,
    /// The file's up axis: y or z. For OBJ it is guessed.
    #[arg(long, value_name = "AXIS", value_parser = up_axis)]
    up: Option<UpAxis>,
    /// A file of settings pasted from Unreal, for the character.
    #[arg(long, value_name = "TEXT")]
    settings: Option<PathBuf>,
    /// Starts on the ground under this point, in the scenario's centimetres. Otherwise it is guessed.
    #[arg(long, value_name = "X,Y,Z[,YAW]", value_parser = spawn, allow_hyphen_values = true)]
    spawn: Option<(DVec3, Option<f64>)>,
    /// What all meshes, or those named MESH, collide as: triangles, box, hull or pieces. It may be repeated.
    #[arg(long, value_name = "[MESH=]HOW", value_parser = collision)]
    collision: Vec<(Option<String>, Collision)>,
}

fn spawn(text: &str) -> Result<(DVec3, Option<f64>), &'static str> {
    // Unreal's `(X=1,Y=2,Z=3)` will do too.
    let words = text.split([',', ' ', '(', ')']).filter(|word| !word.is_empty());
    let number = |(word, key): (&str, &str)| word.strip_prefix(key).unwrap_or(word).parse().ok();
    let numbers: Option<Vec<f64>> = words.zip(["X=", "Y=", "Z=", "Yaw=", ""]).map(number).collect();
    match numbers.as_deref() {
        Some(&[x, y, z]) => Ok((DVec3::new(x, y, z), None)),
        Some(&[x, y, z, yaw]) => Ok((DVec3::new(x, y, z), Some(yaw))),
        _ => Err("give three numbers, and perhaps a yaw, such as 120,-40,300"),
    }
}

fn collision(text: &str) -> Result<(Option<String>, Collision), &'static str> {
    let (mesh, how) = text.rsplit_once('=').map_or((None, text), |(mesh, how)| (Some(mesh), how));
    let how = match how.to_ascii_lowercase().as_str() {
        "triangles" => Collision::Triangles,
        "box" => Collision::Box,
        "hull" => Collision::Hull,
        "pieces" => Collision::Pieces,
        _ => return Err("give triangles, box, hull or pieces, perhaps after a mesh's name and ="),
    };
    Ok((mesh.map(String::from), how))
}

fn unit(text: &str) -> Result<f64, &'static str> {
    let named = UNITS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    named
        .map(|unit| unit.1)
        .or(text.parse().ok())
        .ok_or("give m, cm, mm, in, ft, or a number of centimetres")
}

fn up_axis(text: &str) -> Result<UpAxis, &'static str> {
    match text {
        "y" | "Y" => Ok(UpAxis::Y),
        "z" | "Z" => Ok(UpAxis::Z),
        _ => Err("give y or z"),
    }
}

/// Reads a plain file within the level's folder, wherever links lead.
fn beside(level: &Path, relative: &str) -> Result<Vec<u8>, String> {
    if level == Path::new("-") {
        return Err("standard input has no folder. Give the level's path.".into());
    }
    let resolve = |path: &Path| path.canonicalize().map_err(|error| format!("{error}."));
    let folder = resolve(&level.with_file_name("."))?;
    let path = resolve(&folder.join(relative))?;
    if !path.starts_with(&folder) {
        return Err("it is a link to something outside the level's own folder.".into());
    }
    if !path.is_file() {
        return Err("it is not a plain file.".into());
    }
    foreign::limited(&path, MAX_BYTES).map_err(|error| format!("{error}."))
}

fn describe(
    summary: &Summary,
    placed: &Placed,
    params: &Params,
    out: &mut dyn Write,
) -> std::io::Result<()> {
    let Summary { unit, up, size, shapes, triangles, .. } = summary;
    let name = UNITS
        .iter()
        .find(|known| known.1 == *unit)
        .map_or(format!("{unit} cm"), |known| format!("1 {}", known.0));
    let [x, y, z] = (size / 100.0).to_array();
    let height = 2.0 * params.capsule(false).half_height;
    let [long, wide, high] = (size / height).to_array();
    writeln!(out, "  shapes     {shapes}, from {triangles} triangles")?;
    writeln!(out, "  read as    {name} to the unit, {up:?} up (to change: --unit, --up)")?;
    writeln!(out, "  size       {x:.2} × {y:.2} m, and {z:.2} m high")?;
    writeln!(
        out,
        "  capsule    {height} cm tall: the level is {long:.1} × {wide:.1} capsules, and {high:.1} high"
    )?;
    let Placed { position, yaw, reason, warning, .. } = placed;
    let [x, y, z, yaw] =
        position.extend(*yaw).to_array().map(|part| (part * 100.0).round() / 100.0 + 0.0);
    writeln!(out, "  spawn      {x}, {y}, {z}, yaw {yaw}°: {reason} (to change: --spawn)")?;
    warning.iter().try_for_each(|warning| writeln!(out, "  warning    {warning}"))?;
    writeln!(out, "  rules      Unreal's, faults included: no guard is on")?;
    summary.notes.iter().try_for_each(|note| writeln!(out, "  note       {}", inert(note)))
}

impl Import {
    pub fn execute(self, out: &mut dyn Write) -> Result<bool, Failure> {
        let Import { level, output, unit, up, settings, spawn, collision } = self;
        let mut options = Options::default();
        (options.unit, options.up) = (unit, up);
        (options.spawn, options.yaw) =
            (spawn.map(|spawn| spawn.0), spawn.and_then(|spawn| spawn.1));
        let choices: Vec<_> = collision.iter().map(|(mesh, how)| (mesh.as_deref(), *how)).collect();
        let pasted = settings.as_deref().map(settings::read).transpose()?.unwrap_or_default();
        let params = pasted.over(Params::default());
        let name =
            level.file_name().filter(|&name| name != "-").unwrap_or_default().to_string_lossy();
        let bytes = foreign::bytes(&level, MAX_BYTES)?;
        let refused = |error| foreign::refused(&level, error);
        let import =
            import::Import::read_with_collision(&name, &bytes, options, &choices, &mut |path| {
                beside(&level, path)
            })
            .map_err(refused)?;
        let placed = import.place(&params, &pasted).map_err(refused)?;
        let json = placed.scenario.to_json();
        sweeplab::scenario::check_size(json.len())
            .map_err(|error| foreign::refused(&output, error))?;
        output::write_whole(&output, json.as_bytes())?;

        let mut error = std::io::stderr();
        let out = if output == Path::new("-") { &mut error } else { out };
        writeln!(
            out,
            "{}",
            inert(&format!("Imported {} as {}", level.display(), output.display()))
        )?;
        describe(import.summary(), &placed, &params, out)?;
        if settings.is_some() {
            settings::report(&pasted, &params, false, out)?;
        }
        Ok(true)
    }
}
