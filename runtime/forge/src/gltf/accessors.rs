//! The numbers in a glTF file's buffers. The library's own readers panic on a damaged file.

use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::accessor::sparse::IndexType;

use super::Reason;
use super::file::File;

/// Where some items are, and how their numbers are written.
struct Run<'a> {
    bytes: &'a [u8],
    stride: usize,
    form: DataType,
    is_normalized: bool,
    /// Numbers in an item.
    width: usize,
}

impl Run<'_> {
    /// Any numbers past its own are 1.
    fn item<const N: usize>(&self, index: usize) -> Option<[f32; N]> {
        let whole = |value: f32, most: f32| {
            if self.is_normalized {
                (value / most).max(-1.0)
            } else {
                value
            }
        };
        let mut item = [1.0; N];
        for (place, slot) in item.iter_mut().take(self.width).enumerate() {
            let bytes = self
                .bytes
                .get(index * self.stride + place * self.form.size()..)?;
            *slot = match self.form {
                DataType::F32 => f32::from_le_bytes(*bytes.first_chunk()?),
                DataType::U32 => u32::from_le_bytes(*bytes.first_chunk()?) as f32,
                DataType::U16 => whole(u16::from_le_bytes(*bytes.first_chunk()?).into(), 65_535.0),
                DataType::I16 => whole(i16::from_le_bytes(*bytes.first_chunk()?).into(), 32_767.0),
                DataType::U8 => whole((*bytes.first()?).into(), 255.0),
                DataType::I8 => whole(bytes.first()?.cast_signed().into(), 127.0),
            };
        }
        Some(item)
    }
}

impl File<'_> {
    /// Its items, of `N` finite numbers each; a colour's missing opacity is 1. The caller has checked
    /// their count against a limit.
    pub fn numbers<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>, Reason> {
        let wrong = |what: &str| format!("`accessors[{}]` {what}", accessor.index());
        let too_short = || wrong("runs past the end of its view");
        let width = accessor.dimensions().multiplicity();
        if width != N && (width, N) != (3, 4) {
            return Err(wrong("has the wrong type"));
        }
        let run = |view: &gltf::buffer::View, offset: usize, stride: usize| {
            Ok::<_, Reason>(Run {
                bytes: self.view(view)?.get(offset..).unwrap_or_default(),
                stride: stride.max(1),
                form: accessor.data_type(),
                is_normalized: accessor.normalized(),
                width,
            })
        };
        let mut items = match accessor.view() {
            Some(view) => {
                let run = run(
                    &view,
                    accessor.offset(),
                    view.stride().unwrap_or(accessor.size()),
                )?;
                let items = (0..accessor.count()).map(|index| run.item(index));
                items.collect::<Option<_>>().ok_or_else(too_short)?
            }
            None => vec![std::array::from_fn(|place| f32::from(place >= width)); accessor.count()],
        };
        if let Some(sparse) = accessor.sparse() {
            let (places, values) = (sparse.indices(), sparse.values());
            let form = match places.index_type() {
                IndexType::U8 => DataType::U8,
                IndexType::U16 => DataType::U16,
                IndexType::U32 => DataType::U32,
            };
            let places = Run {
                form,
                is_normalized: false,
                width: 1,
                ..run(&places.view(), places.offset(), form.size())?
            };
            let values = run(&values.view(), values.offset(), accessor.size())?;
            for index in 0..sparse.count().min(items.len()) {
                let ([place], value) = places
                    .item(index)
                    .zip(values.item(index))
                    .ok_or_else(too_short)?;
                let slot = items.get_mut(place as usize);
                *slot.ok_or_else(|| wrong("has a sparse index that is past its end"))? = value;
            }
        }
        match items.as_flattened().iter().all(|number| number.abs() < 1e9) {
            true => Ok(items),
            false => Err(wrong("holds something that isn't a sane number")),
        }
    }

    /// The same, for an accessor that has an item for each of `count` vertices.
    pub fn per_vertex<const N: usize, V: From<[f32; N]>>(
        &self,
        accessor: Option<Accessor>,
        count: usize,
    ) -> Result<Option<Vec<V>>, Reason> {
        let Some(accessor) = accessor else {
            return Ok(None);
        };
        if accessor.count() != count {
            return Err(format!(
                "`accessors[{}]` isn't as long as the positions",
                accessor.index()
            ));
        }
        let items = self.numbers::<N>(&accessor)?.into_iter();
        Ok(Some(items.map(V::from).collect()))
    }
}
