//! Typed values in a glTF's buffers. They are read one at a time, so that the work follows the
//! triangles used, however many primitives share one large accessor.

use super::json::{Document, SparsePart};
use super::{Source, item};
use crate::tools::ReadError;
use crate::tools::reading::{Read, brief, refuse};

/// One kind of number: its bytes, how to read them, and the value that stands for 1 if normalised.
type Component = (usize, fn(&[u8]) -> f64, f64);

fn component(code: u32) -> Read<Component> {
    fn first<const N: usize>(bytes: &[u8]) -> [u8; N] {
        std::array::from_fn(|index| bytes[index])
    }
    Ok(match code {
        5120 => (1, |bytes| i8::from_le_bytes(first(bytes)).into(), i8::MAX.into()),
        5121 => (1, |bytes| bytes[0].into(), u8::MAX.into()),
        5122 => (2, |bytes| i16::from_le_bytes(first(bytes)).into(), i16::MAX.into()),
        5123 => (2, |bytes| u16::from_le_bytes(first(bytes)).into(), u16::MAX.into()),
        5125 => (4, |bytes| u32::from_le_bytes(first(bytes)).into(), u32::MAX.into()),
        5126 => (4, |bytes| f32::from_le_bytes(first(bytes)).into(), 1.0),
        _ => refuse!("{code} is not a component type."),
    })
}

/// Elements of `N` numbers that are known to lie within their bytes.
struct Elements<'a, const N: usize> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
    component: Component,
}

impl<'a, const N: usize> Elements<'a, N> {
    fn new(source: &'a Source<'_>, view: u32, offset: u64, count: u64, code: u32) -> Read<Self> {
        let (index, view) = (view, item(&source.document.buffer_views, view, "buffer view")?);
        let buffer =
            item(&source.buffers, view.buffer, "buffer")?.as_ref().map_err(Clone::clone)?;
        let component = component(code)?;
        let size = (N * component.0) as u64;
        let stride = view.byte_stride.filter(|&stride| stride > 0).unwrap_or(size);
        if view.byte_offset.saturating_add(view.byte_length) > buffer.len() as u64 {
            refuse!(
                "buffer view {index} runs past the end of its buffer, which has {} bytes.",
                buffer.len()
            );
        }
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        if stride < size || offset.saturating_add(length) > view.byte_length {
            refuse!("its {count} elements do not fit in buffer view {index}.");
        }
        let bytes = &buffer[(view.byte_offset + offset) as usize..];
        Ok(Self { bytes, stride: stride as usize, count: count as usize, component })
    }

    fn get(&self, index: usize) -> [f64; N] {
        let (size, read, _) = self.component;
        std::array::from_fn(|part| read(&self.bytes[index * self.stride + part * size..]))
    }
}

pub struct Values<'a, const N: usize> {
    index: u32,
    count: u64,
    dense: Option<Elements<'a, N>>,
    /// Rising indices, and the values that replace those at them.
    sparse: Option<(Elements<'a, 1>, Elements<'a, N>)>,
    normalized_by: Option<f64>,
}

/// The elements in an accessor, known before any is read.
pub fn count(document: &Document, accessor: u32) -> Read<usize> {
    Ok(item(&document.accessors, accessor, "accessor")?.count.try_into().unwrap_or(usize::MAX))
}

impl<'a, const N: usize> Values<'a, N> {
    pub fn new(source: &'a Source<'_>, index: u32) -> Read<Self> {
        let accessor = item(&source.document.accessors, index, "accessor")?;
        let (count, code) = (accessor.count, accessor.component_type);
        let open = || {
            let wanted = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
            if accessor.kind != wanted {
                refuse!("its type must be {wanted}, and is `{}`.", brief(&accessor.kind));
            }
            let dense = |view| Elements::new(source, view, accessor.byte_offset, count, code);
            let sparse = accessor.sparse.as_ref().map(|sparse| {
                let (at, SparsePart { buffer_view, byte_offset, .. }) =
                    (&sparse.indices, &sparse.values);
                Read::Ok((
                    Elements::new(
                        source,
                        at.buffer_view,
                        at.byte_offset,
                        sparse.count,
                        at.component_type,
                    )?,
                    Elements::new(source, *buffer_view, *byte_offset, sparse.count, code)?,
                ))
            });
            Ok(Self {
                index,
                count,
                dense: accessor.buffer_view.map(dense).transpose()?,
                sparse: sparse.transpose()?,
                normalized_by: Some(component(code)?.2).filter(|_| accessor.normalized),
            })
        };
        open().map_err(|error: ReadError| match error.to_string().starts_with("buffers[") {
            true => error,
            false => error.at(format_args!("accessors[{index}]")),
        })
    }

    fn replacement(&self, index: usize) -> Option<[f64; N]> {
        let (indices, values) = self.sparse.as_ref()?;
        let (mut low, mut high) = (0, indices.count);
        while low < high {
            let middle = low.midpoint(high);
            match (indices.get(middle)[0] as usize).cmp(&index) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(values.get(middle)),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }

    pub fn get(&self, index: usize) -> Read<[f64; N]> {
        if index as u64 >= self.count {
            refuse!(
                "index {index} is out of range: accessors[{}] has {} elements.",
                self.index,
                self.count
            );
        }
        let dense = || self.dense.as_ref().map_or([0.0; N], |dense| dense.get(index));
        let value = self.replacement(index).unwrap_or_else(dense);
        if !value.iter().all(|number| number.is_finite()) {
            refuse!("element {index} of accessors[{}] is NaN or infinite.", self.index);
        }
        Ok(self.normalized_by.map_or(value, |one| value.map(|number| (number / one).max(-1.0))))
    }
}
