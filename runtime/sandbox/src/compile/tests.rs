//! What needs a host other than today's, which only this crate can make.

use std::sync::Arc;

use content::{Catalogue, Layout, Problems};
use library::Library;
use sim::{Frame, Sim};

use super::*;

#[test]
fn a_mod_built_for_this_api_runs_on_a_host_that_has_gained_a_function() {
    let later = ApiVersion {
        minor: API.minor + 1,
        ..API
    };
    let mut sandbox = Sandbox::new(None).unwrap();
    let mut linker = Linker::new(sandbox.linker.engine());
    api::link(&mut linker, later).unwrap();
    let mut run = linker.instance(&format!("{PACKAGE}run@{later}.0")).unwrap();
    run.func_wrap("phase-of-the-moon", |_, ()| Ok((0.5f32,)))
        .unwrap();
    sandbox.linker = linker.into();

    let problems = &mut Problems::default();
    let library = Library::built_in(problems);
    let room = library
        .room(Path::new("base:first-room"), problems)
        .unwrap();
    let packages = library.active_in(&room, problems);
    let component = sandbox.component(&packages[0].manifest.id, packages[0].code().unwrap());
    // This is the name by which the later host's own bindings would look for the exports.
    let exports = component
        .unwrap()
        .get_export_index(None, format!("{PACKAGE}guest@{later}.0").as_str());
    assert!(exports.is_some());

    let mut mods = [sandbox.compile(&packages[0]).unwrap().unwrap().run()];
    let catalogue = Catalogue::merge(&packages, problems);
    let layout = Layout::of(&room, &catalogue, problems).unwrap();
    let mut sim = Sim::new(
        &layout,
        Arc::new(catalogue),
        &sim::RoomCache::default(),
        (0, sim::Stores::default()),
        1,
        &mut mods,
    );
    sim.step(&[], &mut mods);
    assert_eq!(sim.world().mods.faults, []);
    assert_eq!(sim.world().published("base:score"), Some(0.0));
    assert!(!Frame::of(sim.world(), 0).unwrap().hud.is_empty());
}
