//! The places from which a body can strike a foe, or work a switch.

use content::WorkedBy;
use glam::{Vec2, Vec3};

use super::mesh::Place;
use super::navigator::{Navigator, WIDEST};
use crate::world::angles::{heading, level, yaw_of};
use crate::world::object::Object;

impl Navigator {
    /// Some within `radius` metres of a spot, on every storey. One is as near to `from` as can be.
    pub fn places_in_circle(&mut self, centre: Vec2, radius: f32, from: Vec3) -> Vec<Place> {
        let (bearing, radius) = (yaw_of(level(from) - centre), radius.min(WIDEST));
        let ways = (0..16u8).map(|way| heading(bearing + 22.5 * f32::from(way)) * radius);
        let spots = ways.flat_map(|way| [centre + way * 0.98, centre + way * 0.6]);
        let here = Some(level(from)).filter(|here| here.distance(centre) <= radius);
        self.places_around(centre, radius, &Vec::from_iter(spots.chain(here)))
    }

    /// Some that are within `reach` of `foe`, for a body that comes `from` a place.
    pub fn places_to_strike(
        &mut self,
        foe: &Object,
        (reach, needs_sight): (f32, bool),
        from: Vec3,
    ) -> Vec<Place> {
        let mut places = self.places_in_circle(level(foe.at), reach, from);
        places.retain(|place| self.can_strike_from(*place, foe, (reach, needs_sight)));
        places
    }

    pub fn can_strike_from(
        &self,
        place: Place,
        foe: &Object,
        (reach, needs_sight): (f32, bool),
    ) -> bool {
        /// Metres by which the mesh can lie above a floating body's feet.
        const MESH_ERROR: f32 = 0.2;
        let walker = self.mesh.grid.walker;
        // A body that floats makes no moves.
        let is_afloat = self
            .solids
            .floating(walker, level(place.at))
            .is_some_and(|feet| {
                place.at.y < feet + MESH_ERROR && self.solids.floor_at(place.at) < feet
            });
        let height = walker.height;
        !is_afloat
            && foe.distance_from(place.at, height) <= reach
            && (!needs_sight || self.solids.has_sight(place.at, height, foe))
    }

    /// Some from which a player works the switch of `thing`: in its box, or within a `share` of its reach.
    pub fn places_to_work(&mut self, thing: &Object, share: f32) -> Vec<Place> {
        /// Spots are tried on a grid with this many to either side of the middle.
        const ACROSS: i8 = 6;
        let reach = match thing.kind.switch.as_ref().map(|switch| &switch.by) {
            Some(WorkedBy::Use { reach, .. }) => Some(share * reach.of(&thing.props).0),
            Some(WorkedBy::Touch | WorkedBy::Weight) => None,
            _ => return Vec::new(),
        };
        let (centre, radius) = (
            level(thing.at),
            thing.trigger_radius() + reach.unwrap_or(0.0),
        );
        // The middle of a box is surer than its rim.
        let spacing =
            radius.min(WIDEST) / f32::from(ACROSS) * if reach.is_some() { 1.0 } else { 0.4 };
        let spots = (-ACROSS..=ACROSS).flat_map(|x| {
            (-ACROSS..=ACROSS).map(move |z| centre + Vec2::new(x.into(), z.into()) * spacing)
        });
        let mut places = self.places_around(centre, radius, &Vec::from_iter(spots));
        let height = self.mesh.grid.walker.height;
        places.retain(|place| match reach {
            Some(reach) => (self.solids.reach_to(place.at, height, thing))
                .is_some_and(|metres| metres <= reach),
            None => thing.holds(place.at, height),
        });
        places
    }

    /// Some on top of the solids of `thing`, its middle first if that is one.
    pub fn places_on(&mut self, thing: &Object) -> Vec<Place> {
        let Some([low, high]) = self
            .solids
            .bounds_of(thing.id)
            .map(|bounds| bounds.map(level))
        else {
            return Vec::new();
        };
        let (centre, radius) = (low.midpoint(high), low.distance(high) / 2.0);
        let mut places = self.places_in_circle(centre, radius * 0.5, thing.at);
        places.retain(|place| self.solids.is_on_top_of(thing.id, place.at));
        places.sort_by(|a, b| {
            level(a.at)
                .distance(centre)
                .total_cmp(&level(b.at).distance(centre))
        });
        places
    }
}
