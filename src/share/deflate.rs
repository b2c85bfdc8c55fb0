//! Deflate with a preset dictionary, so that the usual keys and the tour cost a few bytes.

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
use miniz_oxide::inflate::core::{self as inflate, DecompressorOxide};

/// Every version 1 link refers into this text, so not one byte of it can change.
const DICTIONARY: &[u8] = include_bytes!("dictionary-1.txt");

const BEST_LEVEL: i32 = 9;

/// Negative, for a stream with no header.
const WINDOW_BITS: i32 = -15;

pub fn compress(text: &str) -> Vec<u8> {
    let flags = create_comp_flags_from_zip_params(BEST_LEVEL, WINDOW_BITS, 0);
    let (mut compressor, mut out) = (Box::new(CompressorOxide::new(flags)), Vec::new());
    // The flush ends on a whole byte, so what follows stands alone but may refer back.
    for (bytes, flush) in [(DICTIONARY, TDEFLFlush::Sync), (text.as_bytes(), TDEFLFlush::Finish)] {
        out.clear();
        compress_to_output(&mut compressor, bytes, flush, &mut |chunk: &[u8]| {
            out.extend_from_slice(chunk);
            true
        });
    }
    out
}

/// `None` unless the bytes are exactly `length` bytes of UTF-8.
pub fn decompress(bytes: &[u8], length: usize) -> Option<String> {
    let mut out = DICTIONARY.to_vec();
    out.resize(DICTIONARY.len() + length, 0);
    let (status, _, written) = inflate::decompress(
        &mut Box::<DecompressorOxide>::default(),
        bytes,
        &mut out,
        DICTIONARY.len(),
        TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF,
    );
    let is_whole = status == TINFLStatus::Done && written == length;
    String::from_utf8(out.split_off(DICTIONARY.len())).ok().filter(|_| is_whole)
}
