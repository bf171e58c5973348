//! A world in small parts that change apart from each other, so that a host need send its guests
//! only those that have changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Catalogue, Layout};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::stored_world::StoredWorld;
use crate::mods::stored::ModOwnedState;
use crate::navigation::Navigation;
use crate::presentation::labels::Label;
use crate::world::World;
use crate::world::object::{Object, ObjectId};
use crate::world::room_cache::RoomCache;

/// The name of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cell {
    /// One that every world has, by the order in which they are written.
    Fixed(u8),
    /// A player and their menu, each by seat.
    Player(usize),
    Menu(usize),
    /// By its place among all the players' entries.
    Hud(usize),
    Object(ObjectId),
    /// By a hash of its owner and its name.
    Label(u64),
}

impl Cell {
    pub(crate) fn of_label(label: &Label) -> Self {
        let hash = blake3::hash(label.owner.qualify("").as_bytes());
        let hash = blake3::keyed_hash(hash.as_bytes(), label.name.as_bytes());
        Self::Label(u64::from_le_bytes(hash.as_bytes().as_chunks().0[0]))
    }
}

pub type Cells = BTreeMap<Cell, Vec<u8>>;

#[derive(Default)]
pub(crate) struct CellWriter {
    cells: Vec<(Cell, Vec<u8>)>,
    next: u8,
}

impl CellWriter {
    /// Writes the next fixed cell.
    pub fn write(&mut self, value: &impl Serialize) {
        self.next += 1;
        self.write_named(Cell::Fixed(self.next), value);
    }

    pub fn write_named(&mut self, name: Cell, value: &impl Serialize) {
        let bytes = postcard::to_stdvec(value).expect("plain values can be written");
        self.cells.push((name, bytes));
    }
}

/// Each of its methods gives `None` for a cell that is missing or can't be read.
pub(crate) struct CellReader<'a> {
    cells: &'a Cells,
    next: u8,
}

impl CellReader<'_> {
    /// Reads the next fixed cell.
    pub fn read<T: DeserializeOwned>(&mut self) -> Option<T> {
        self.next += 1;
        self.read_named(Cell::Fixed(self.next))
    }

    pub fn read_named<T: DeserializeOwned>(&self, name: Cell) -> Option<T> {
        postcard::from_bytes(self.cells.get(&name)?).ok()
    }

    /// The cells whose names `fit`, in order.
    pub fn read_all<T: DeserializeOwned>(&self, fit: impl Fn(&Cell) -> bool) -> Option<Vec<T>> {
        let found = self.cells.iter().filter(|(name, _)| fit(name));
        found
            .map(|(_, bytes)| postcard::from_bytes(bytes).ok())
            .collect()
    }
}

impl World {
    /// All that a player can see or that their moves depend on. `layout` is the one that it is played in.
    pub fn cells(&self, layout: &Layout) -> Cells {
        let mut writer = CellWriter::default();
        let mut stored = self.stored(layout, &ModOwnedState::default());
        for object in &mut stored.mod_owned.objects {
            object.abridge_for_guests();
        }
        stored.send(&mut writer);
        writer.write(&self.mods.faults);
        writer.cells.into_iter().collect()
    }

    /// `None` unless play could have led to them. It shares what it can with `before`.
    pub(crate) fn of_cells(
        cells: &Cells,
        layout: &Layout,
        catalogue: Arc<Catalogue>,
        cache: &RoomCache,
        before: Option<&Self>,
    ) -> Option<Self> {
        let mut reader = CellReader { cells, next: 0 };
        let stored = StoredWorld::receive(&mut reader).filter(StoredWorld::is_valid)?;
        let mut world = stored.populate(layout, catalogue).0;
        world.mods.faults = reader.read()?;
        world.collision.solids = match before {
            Some(before) if physical(before).eq(physical(&world)) => {
                before.collision.solids.clone()
            }
            Some(before) => {
                let mut solids = (*before.collision.solids).clone();
                solids.set_all(
                    world
                        .objects
                        .iter()
                        .map(|object| (object.id, object.into())),
                );
                solids.into()
            }
            None => cache
                .solids_among(layout, world.travel.first_id, &world.objects)
                .into(),
        };
        world.navigation = Navigation::new(world.collision.solids.clone(), cache.navigation());
        Some(world)
    }
}

/// All that its solids are made from.
fn physical(world: &World) -> impl Iterator<Item = impl PartialEq> {
    let objects = world.with_kind(|kind| kind.is_physical());
    objects.map(
        |Object {
             id,
             kind,
             at,
             yaw,
             scale,
             props,
             ..
         }| (id, &kind.id, at, yaw, scale, props),
    )
}
