//! A world in small parts that change apart from each other, so that a host need send its guests
//! only those that have changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Catalogue, Layout};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::object::{Object, ObjectId};
use crate::saved::{Belongings, SavedWorld};
use crate::solids::Solids;
use crate::world::{Player, World};

/// The name of a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cell {
    Clock,
    Gone,
    Goals,
    Values,
    Story,
    Toasts,
    Cues,
    Noises,
    Faults,
    /// Each of these two is by seat.
    Player(usize),
    Menu(usize),
    /// By its place among all the players' elements.
    Hud(usize),
    Object(ObjectId),
}

pub type Cells = BTreeMap<Cell, Vec<u8>>;

fn cell(name: Cell, value: &impl Serialize) -> (Cell, Vec<u8>) {
    (
        name,
        postcard::to_stdvec(value).expect("plain values can be written"),
    )
}

fn read<T: DeserializeOwned>(cells: &Cells, name: Cell) -> Option<T> {
    postcard::from_bytes(cells.get(&name)?).ok()
}

impl World {
    /// All that a player can see or that their moves depend on. `layout` is the one that it is played in.
    pub fn cells(&self, layout: &Layout) -> Cells {
        let saved = self.saved(layout, &Belongings::default());
        let Belongings {
            objects,
            gone,
            hud,
            goals,
            values,
            ..
        } = saved.belongings;
        let mut cells = vec![
            cell(
                Cell::Clock,
                &(saved.tick, saved.seed, saved.outcome, saved.next_id),
            ),
            cell(Cell::Gone, &gone),
            cell(Cell::Goals, &goals),
            cell(Cell::Values, &values),
            cell(Cell::Story, &saved.story),
            cell(Cell::Toasts, &saved.toasts),
            cell(Cell::Cues, &saved.cues),
            cell(Cell::Noises, &saved.noises),
            cell(Cell::Faults, &self.faults),
        ];
        for (seat, mut player) in saved.players.into_iter().enumerate() {
            cells.push(cell(Cell::Menu(seat), &player.menu.take()));
            cells.push(cell(Cell::Player(seat), &player));
        }
        cells.extend(
            hud.iter()
                .enumerate()
                .map(|(place, shown)| cell(Cell::Hud(place), shown)),
        );
        cells.extend(
            objects
                .iter()
                .map(|object| cell(Cell::Object(object.id), object)),
        );
        cells.into_iter().collect()
    }

    /// `None` unless play could have led to them. It shares what it can with `before`.
    pub(crate) fn of_cells(
        cells: &Cells,
        layout: &Layout,
        catalogue: Arc<Catalogue>,
        before: Option<&Self>,
    ) -> Option<Self> {
        let saved = SavedWorld::of_cells(cells).filter(SavedWorld::is_sound)?;
        let mut world = saved.populate(layout, catalogue).0;
        world.faults = read(cells, Cell::Faults)?;
        world.solids = match before {
            Some(before) if physical(before).eq(physical(&world)) => before.solids.clone(),
            Some(before) => before.solids.renewed(&world.objects).into(),
            None => Solids::of(&world.objects).into(),
        };
        Some(world)
    }
}

/// All that its solids are made from.
fn physical(world: &World) -> impl Iterator<Item = impl PartialEq> {
    let objects = world.with_kind(|kind| kind.is_physical());
    objects.map(
        |Object {
             kind,
             at,
             yaw,
             scale,
             props,
             ..
         }| (&kind.id, at, yaw, scale, props),
    )
}

impl SavedWorld {
    fn of_cells(cells: &Cells) -> Option<Self> {
        let (mut players, mut hud, mut objects) = (Vec::new(), Vec::new(), Vec::new());
        for (name, bytes) in cells {
            match *name {
                Cell::Player(seat) => players.push(Player {
                    menu: read(cells, Cell::Menu(seat))?,
                    ..postcard::from_bytes(bytes).ok()?
                }),
                Cell::Hud(_) => hud.push(postcard::from_bytes(bytes).ok()?),
                Cell::Object(_) => objects.push(postcard::from_bytes(bytes).ok()?),
                _ => {}
            }
        }
        let (tick, seed, outcome, next_id) = read(cells, Cell::Clock)?;
        Some(Self {
            tick,
            seed,
            outcome,
            next_id,
            players,
            belongings: Belongings {
                objects,
                gone: read(cells, Cell::Gone)?,
                hud,
                goals: read(cells, Cell::Goals)?,
                values: read(cells, Cell::Values)?,
                was_undecided: false,
            },
            dealt: Vec::new(),
            occupants: BTreeMap::new(),
            untold: Vec::new(),
            toasts: read(cells, Cell::Toasts)?,
            cues: read(cells, Cell::Cues)?,
            noises: read(cells, Cell::Noises)?,
            are_solids_stale: false,
            story: read(cells, Cell::Story)?,
        })
    }
}
