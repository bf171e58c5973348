//! The benchmark's mod, written as any modder would: it finds its chasers afresh in every tick.

mod rule;

use mod_api::{Mod, Vec3, objects};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
struct Chasers {}

mod_api::export_mod!(Chasers);

impl Mod for Chasers {
    fn tick(&mut self) {
        let (chasers, prey) = (objects::tagged(rule::TAG), objects::players()[0].position());
        let places = objects::positions(&chasers).into_iter();
        objects::steer(&chasers, places.map(|at| rule::velocity(at, prey)));
    }
}
