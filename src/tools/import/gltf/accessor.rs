//! Typed values in a glTF's buffers. They are read one at a time, so that the work follows the
//! triangles used, however many primitives share one large accessor.

use super::json::Document;
use super::{Source, item};
use crate::tools::ReadError;
use crate::tools::parse::{Read, refuse};
use gltf::accessor::{DataType, Dimensions, Item};
use gltf::json::Index;
use gltf::json::accessor::sparse::Sparse;
use gltf::json::accessor::{GenericComponentType, IndexComponentType, VALID_ACCESSOR_TYPES};
use gltf::json::buffer::View;
use gltf::json::validation::Checked::Valid;

/// Reads the number at the start of some bytes.
fn decode(kind: DataType, bytes: &[u8]) -> f64 {
    match kind {
        DataType::I8 => i8::from_slice(bytes).into(),
        DataType::U8 => u8::from_slice(bytes).into(),
        DataType::I16 => i16::from_slice(bytes).into(),
        DataType::U16 => u16::from_slice(bytes).into(),
        DataType::U32 => u32::from_slice(bytes).into(),
        DataType::F32 => f32::from_slice(bytes).into(),
    }
}

/// The value that stands for 1 in a normalised accessor.
fn full_scale(kind: DataType) -> f64 {
    match kind {
        DataType::I8 => i8::MAX.into(),
        DataType::U8 => u8::MAX.into(),
        DataType::I16 => i16::MAX.into(),
        DataType::U16 => u16::MAX.into(),
        DataType::U32 => u32::MAX.into(),
        DataType::F32 => 1.0,
    }
}

/// Elements of `N` numbers that are known to lie within their bytes.
struct Elements<'a, const N: usize> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
    kind: DataType,
}

impl<'a, const N: usize> Elements<'a, N> {
    fn new(
        source: &'a Source<'_>,
        view: Index<View>,
        offset: u64,
        count: u64,
        kind: DataType,
    ) -> Read<Self> {
        let index = view.value() as u32;
        let view = item(&source.document.buffer_views, index, "buffer view")?;
        let buffer = item(&source.buffers, view.buffer.value() as u32, "buffer")?;
        let buffer = buffer.as_ref().map_err(Clone::clone)?;
        let (view_start, view_length) =
            (view.byte_offset.unwrap_or_default().0, view.byte_length.0);
        let size = (N * kind.size()) as u64;
        let stride =
            view.byte_stride.filter(|stride| stride.0 > 0).map_or(size, |stride| stride.0 as u64);
        if view_start.saturating_add(view_length) > buffer.len() as u64 {
            refuse!(
                "buffer view {index} runs past the end of its buffer, which has {} bytes.",
                buffer.len()
            );
        }
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        if stride < size || offset.saturating_add(length) > view_length {
            refuse!("its {count} elements do not fit in buffer view {index}.");
        }
        let bytes = &buffer[(view_start + offset) as usize..];
        Ok(Self { bytes, stride: stride as usize, count: count as usize, kind })
    }

    fn get(&self, index: usize) -> [f64; N] {
        let element = &self.bytes[index * self.stride..];
        std::array::from_fn(|part| decode(self.kind, &element[part * self.kind.size()..]))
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
    Ok(item(&document.accessors, accessor, "accessor")?.count.0.try_into().unwrap_or(usize::MAX))
}

impl<'a, const N: usize> Values<'a, N> {
    pub fn new(source: &'a Source<'_>, index: u32) -> Read<Self> {
        let accessor = item(&source.document.accessors, index, "accessor")?;
        let (count, offset) = (accessor.count.0, accessor.byte_offset.unwrap_or_default().0);
        let open = || {
            let wanted = [Dimensions::Scalar, Dimensions::Vec2, Dimensions::Vec3, Dimensions::Vec4];
            if accessor.type_ != Valid(wanted[N - 1]) {
                refuse!("its type must be {}.", VALID_ACCESSOR_TYPES[N - 1]);
            }
            let Valid(GenericComponentType(kind)) = accessor.component_type else {
                refuse!("its componentType is not one of glTF's.");
            };
            let dense = |view| Elements::new(source, view, offset, count, kind);
            let sparse =
                accessor.sparse.as_ref().map(|Sparse { count, indices, values, .. }| {
                    let Valid(IndexComponentType(index_kind)) = indices.component_type else {
                        refuse!("the componentType of its sparse indices is not one of glTF's.");
                    };
                    Ok((
                        Elements::new(
                            source,
                            indices.buffer_view,
                            indices.byte_offset.0,
                            count.0,
                            index_kind,
                        )?,
                        Elements::new(
                            source,
                            values.buffer_view,
                            values.byte_offset.0,
                            count.0,
                            kind,
                        )?,
                    ))
                });
            Ok(Self {
                index,
                count,
                dense: accessor.buffer_view.map(dense).transpose()?,
                sparse: sparse.transpose()?,
                normalized_by: accessor.normalized.then(|| full_scale(kind)),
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
