//! Claims about what outlasts a room or a run.

use mod_api::{objects, run, storage, story};

use crate::bodies::about;
use crate::{Yard, health};

pub fn storing(tick: u64) -> bool {
    if tick == 1 {
        assert_eq!(storage::get::<u32>("best"), None);
        storage::set("best", &7);
        assert_eq!(storage::get("best"), Some(7));
        storage::set("names", &["one", "two"]);
        storage::set("spare", &true);
        storage::remove("spare");
    } else {
        assert_eq!(
            (storage::get("best"), storage::get::<bool>("spare")),
            (Some(7), None)
        );
        assert_eq!(
            storage::get("names"),
            Some(["one".to_owned(), "two".into()])
        );
    }
    tick == 30
}

/// From the yard to yonder and back, and then to a new yard. A journey takes 20 ticks.
pub fn travelling(Yard { player, near, .. }: Yard, tick: u64) -> bool {
    assert_eq!(
        run::is_leaving(),
        [(0, 22), (1, 21), (2, 43)].contains(&(run::journeys(), tick))
    );
    assert_eq!(
        run::has_arrived(),
        [(1, 1), (2, 23), (3, 1)].contains(&(run::journeys(), tick))
    );
    match (run::journeys(), tick) {
        (0, 1) => run::travel("yonder", Some("back-door")),
        (0, 2) => {
            assert!(
                run::travel_error()
                    .unwrap()
                    .contains("it has no start `back-door`")
            );
            assert_eq!(
                (run::room().as_str(), run::carried::<u32>()),
                ("prover:yard", None)
            );
            player.drain(30.0, None);
            near.drain(1.0, None);
            story::set_flags("paid");
            objects::spawn("banner", player.position(), 0.0).attach(
                player,
                "",
                [0.0; 3].into(),
                [0.0; 3].into(),
            );
            run::carry(&5);
            run::travel("yonder", Some("side-door"));
        }
        (0, 3) => assert!(run::travel_error().is_none() && player.is_sheltered()),
        (1, 1) => {
            assert_eq!(
                (run::room().as_str(), run::total_ticks()),
                ("prover:yonder", 23)
            );
            assert_eq!(
                (health(player), health(near), story::holds("paid")),
                (70.0, 10.0, true)
            );
            about(player.position(), [7.0, 0.0, 3.0]);
            assert_eq!(objects::of_kind("banner")[0].holder(), Some(player));
            run::carry(&(run::carried::<u32>().unwrap() + 1));
            run::travel("prover:yard", None);
        }
        (2, 23) => {
            assert_eq!(
                (
                    health(near),
                    run::carried(),
                    objects::of_kind("banner").len()
                ),
                (3.0, Some(6), 1)
            );
            run::travel_afresh("yard", None);
        }
        (3, 1) => {
            assert_eq!(
                (health(near), health(player), run::total_ticks()),
                (4.0, 70.0, 65)
            );
            return true;
        }
        _ => {}
    }
    false
}
