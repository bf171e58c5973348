//! What the example scripts do, for a guest.

use sim::{Element, Outcome};

use crate::table::{FOUL, Table};
use crate::*;

static EXAMPLES: LazyLock<Library> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/mods");
    valid(|problems| {
        let mut library = Library::built_in(problems);
        for name in ["blood-moon", "delve", "juice", "leap", "loot", "minimap"] {
            library.add_path(&folder.join(name), problems)?;
        }
        Some(library)
    })
});

fn with_examples(room: &str) -> Setup {
    valid(|problems| {
        let room = EXAMPLES.room(Path::new(room), problems)?;
        Setup::prepare(&room, &EXAMPLES, &SANDBOX, problems)
    })
}

fn table<'a>(setup: &Setup, run: Option<&'a Run>) -> Table<'a> {
    let mut table = Table::new(setup, run, FOUL);
    table.library = &EXAMPLES;
    table
}

#[test]
fn a_guest_leaps_at_once_and_lands_where_the_host_has_them() {
    let setup = with_examples("delve:mouth");
    let run = scripted(r#"[Press("jump"), Hold(["right"], 0.5)]"#, &setup);
    let mut table = table(&setup, Some(&IDLE));
    let guest = table.seat(&run);
    let drawn = |table: &Table| {
        let frame = table.replica(guest).frame();
        frame.pose(frame.subject.unwrap()).unwrap().at
    };
    (0..6).for_each(|_| table.tick());
    assert!(drawn(&table).y > 0.3, "it is drawn at {}", drawn(&table));
    assert_eq!(table.world().body_of(1).unwrap().at.y, 0.0);
    let mut highest = 0.0_f32;
    for _ in 0..180 {
        let before = drawn(&table);
        table.tick();
        assert!(
            drawn(&table).distance(before) < 0.25,
            "it jumped from {before}"
        );
        highest = highest.max(drawn(&table).y);
    }
    // 7.5 m/s against a gravity of 20.
    assert!((1.3..1.45).contains(&highest), "{highest}");
    assert!(drawn(&table).distance(table.world().body_of(1).unwrap().at) < 0.001);
}

#[test]
fn a_guest_travels_with_the_host_and_sees_what_mods_show_in_each_room() {
    let setup = with_examples("delve:mouth");
    let mut table = table(&setup, Some(&BOT));
    let guest = table.seat(&BOT);
    // They have no replica while they load a room.
    let mut until = |seconds, holds: &dyn Fn(sim::Frame) -> bool| {
        table.until(seconds, |table| {
            table.chairs[guest]
                .guest
                .replica()
                .is_some_and(|replica| holds(replica.frame()))
        });
    };
    let is_a_map = |entry: &sim::HudEntry| {
        entry.owner.as_ref() == "minimap" && matches!(entry.element, Element::Widget(_))
    };
    until(30, &|frame| {
        frame.journeys == 1 && frame.camera.distance == 9.0 && frame.hud.iter().any(is_a_map)
    });
    until(120, &|frame| {
        !frame.labels.is_empty() && !frame.bursts.is_empty()
    });
    until(120, &|frame| frame.journeys == 2);
    table.wait(1);
    assert_eq!(
        (table.world().outcome, table.world().players.len()),
        (Outcome::Playing, 2)
    );
    table.ends_in_agreement(&[guest]);
    let hosts = sim::Frame::of(table.world(), 1).unwrap();
    let theirs = sim::Frame::of(table.replica(guest).confirmed().world, 1).unwrap();
    assert_eq!(
        (theirs.atmosphere, theirs.hud, theirs.labels),
        (hosts.atmosphere, hosts.hud, hosts.labels)
    );
}
