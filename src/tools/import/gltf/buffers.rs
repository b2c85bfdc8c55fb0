//! A glTF's bytes: in its binary chunk, in its text, or in files within its own folder.

use crate::tools::ReadError;
use crate::tools::import::{Beside, MAX_BYTES};
use crate::tools::parse::{Read, check_size, refuse};
use crate::tools::wording::brief;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::Buffer;
use percent_encoding::percent_decode_str;
use std::borrow::Cow;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The JSON chunk of a GLB, and its binary chunk if it has one. `gltf::Glb` would refuse a file
/// whose second chunk is an extension's, or whose header overstates its length.
pub fn chunks(bytes: &[u8]) -> Read<(&[u8], Option<&[u8]>)> {
    let cut_short =
        || ReadError::new("the file ends too soon: it is damaged, or was not copied whole.");
    let word = |bytes: &[u8], at: usize| {
        bytes.get(at..).and_then(<[u8]>::first_chunk).map(|&word| u32::from_le_bytes(word) as usize)
    };
    let chunk = |at: usize| {
        let body = bytes.get(at..)?.get(8..)?.get(..word(bytes, at)?)?;
        Some((&bytes[at + 4..at + 8], body))
    };
    match word(bytes, 4).ok_or_else(cut_short)? {
        2 => {}
        version => {
            refuse!("this is version {version} of GLB, and only 2 is read. Export it as glTF 2.0.")
        }
    }
    let (b"JSON", json) = chunk(12).ok_or_else(cut_short)? else {
        refuse!("the file is damaged: its first chunk is not JSON.");
    };
    let next = 20 + json.len();
    let declared = word(bytes, 8).ok_or_else(cut_short)?;
    let second = (declared > next).then(|| chunk(next).ok_or_else(cut_short)).transpose()?;
    Ok((json, second.filter(|(kind, _)| kind == b"BIN\0").map(|(_, body)| body)))
}

/// The path that a URI names, if it stays within the folder.
fn relative_path(uri: &str) -> Read<String> {
    let path = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
    // Windows drops dots and spaces from the end of a name, and a colon starts a scheme or a drive.
    let climbs =
        |part: &str| part != "." && !part.is_empty() && part.trim_matches(['.', ' ']).is_empty();
    if path.starts_with('/') || path.contains([':', '\0']) || path.split('/').any(climbs) {
        refuse!(
            "`{}` is outside the level's own folder, and nothing outside it is read. Put the file beside the level, or export as .glb.",
            brief(uri)
        );
    }
    let parts: Vec<_> = path.split('/').filter(|part| !["", "."].contains(part)).collect();
    Ok(parts.join("/"))
}

fn fetch(uri: &str, beside: &mut Beside<'_>) -> Read<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let decoded = data.split_once(";base64,").map(|(_, text)| BASE64.decode(text));
        return decoded
            .and_then(Result::ok)
            .ok_or_else(|| ReadError::new("its base64 data is damaged."));
    }
    let path = relative_path(uri)?;
    beside(&path).map_err(|why| ReadError::new(format!("can't read `{}`: {why}", brief(&path))))
}

/// Each buffer, or why it can't be had. That matters only if geometry is in it.
pub fn load<'a>(
    buffers: &[Buffer],
    mut binary: Option<&'a [u8]>,
    beside: &mut Beside<'_>,
) -> Read<Vec<Read<Cow<'a, [u8]>>>> {
    let mut total = 0;
    let mut load = |(index, buffer): (usize, &Buffer)| {
        let bytes = match &buffer.uri {
            Some(uri) => fetch(uri, beside).map(Cow::Owned),
            None => {
                binary.take().map(Cow::Borrowed).ok_or_else(|| ReadError::new("it has no data."))
            }
        };
        total += bytes.as_ref().map_or(0, |bytes| bytes.len());
        check_size(total, MAX_BYTES).map_err(|error| error.at("with its buffers"))?;
        Ok(bytes.map_err(|error| error.at(format_args!("buffers[{index}]"))))
    };
    buffers.iter().enumerate().map(&mut load).collect()
}
