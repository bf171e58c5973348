//! Who is let in, who keeps their body, and what each is told.

use net::{Code, Identity, Member, NetError, Presence, RosterEvent};
use serde_json::json;
use sim::level;

use crate::table::{CALM, FOUL, Table};
use crate::*;

#[test]
fn a_code_is_read_in_either_case_and_has_no_look_alikes() {
    let code = |typed: &str| typed.parse::<Code>().map(|code| code.to_string());
    for typed in ["K7M2Q5", "k7m2q5", " k7m-2q5\n", "K7M ZQS"] {
        assert_eq!(code(typed).as_deref(), Ok("K7M2Q5"));
    }
    assert!(code("K7M2Q").unwrap_err().contains("has 5"));
    for sign in ['0', 'O', '1', 'I', 'L', 'é'] {
        assert!(code(&format!("K7M2Q{sign}")).unwrap_err().contains(sign));
    }
    let [one, other] = [(); 2].map(|()| net::Host::new(true, false).code().clone());
    assert_eq!(code(&one.to_string().to_lowercase()), Ok(one.to_string()));
    assert_ne!(one, other);
}

#[test]
fn a_latecomer_stands_beside_the_first_player_and_has_a_hud() {
    let setup = field("");
    let run = scripted("[WalkTo(0, -20)]", &setup);
    let mut table = Table::new(&setup, Some(&run), CALM);
    table.wait(10);
    let chairs = [(); 3].map(|()| table.seat(&IDLE));
    table.wait(1);
    let places: Vec<_> = (0..4)
        .map(|seat| level(table.world().body_of(seat).unwrap().at))
        .collect();
    for (seat, place) in places.iter().enumerate() {
        assert!(
            place.distance([0.0, -20.0].into()) < 1.5
                && places[..seat]
                    .iter()
                    .all(|other| other.distance(*place) > 1.0),
            "{places:?}"
        );
    }
    assert_eq!(
        table.replica(chairs[2]).frame().hud,
        table.playthrough.frame().hud
    );
    assert_eq!(table.news(), [2, 3, 4].map(RosterEvent::Joined));

    let fifth = table.seat(&IDLE);
    assert_eq!(table.error(fifth), Some(NetError::Full));
    table.chairs[chairs[0]].guest.leave();
    table.wait(1);
    let sixth = table.seat(&IDLE);
    assert_eq!(
        (table.replica(chairs[2]).seat(), table.replica(sixth).seat()),
        (2, 3)
    );
    assert_eq!(table.news(), [RosterEvent::Left(2), RosterEvent::Joined(2)]);
}

#[test]
fn a_wrong_code_and_another_release_are_told_apart_within_seconds() {
    let mut table = Table::new(&field(""), Some(&IDLE), CALM);
    let code: Code = "K7M2Q5".parse().unwrap();
    let guest = table.knock(code.clone(), Identity::random(), &IDLE);
    table.wait(5);
    assert_eq!(
        (table.error(guest), table.world().players.len()),
        (Some(NetError::WrongCode(code)), 1)
    );
    // The same release, built from other sources.
    let other = env!("CARGO_PKG_VERSION");
    for _ in 0..2 {
        table.shout(&json!({ "version": other, "letters": "" }));
    }
    let said = table.error(guest).unwrap().to_string();
    assert_eq!(
        said,
        format!(
            "the host has Night Falls {other}, and this is {}",
            net::BUILD
        )
    );
    assert_eq!(table.news(), [RosterEvent::TurnedAway(other.into())]);
}

#[test]
fn a_guest_who_drops_gets_their_body_back_and_no_one_else_does() {
    let setup = field("");
    let (walk, identity) = (scripted("[WalkTo(9, 0)]", &setup), Identity::random());
    let mut table = Table::new(&setup, Some(&IDLE), FOUL);
    let first = table.seat_as(identity.clone(), &walk);
    let body = table.replica(first).frame().subject;
    table.wait(8);
    table.chairs[first].is_cut_off = true;
    table.wait(30);
    assert_eq!(table.error(first), Some(NetError::Silent));
    assert_eq!(
        table.host.members(table.now()),
        [Member {
            number: 2,
            presence: Presence::Away
        }]
    );

    let [stranger, again, twin] = [Identity::random(), identity.clone(), identity]
        .map(|identity| table.seat_as(identity, &IDLE));
    let bodies = [stranger, again, twin].map(|chair| table.replica(chair).frame().subject);
    assert_eq!(bodies.map(|other| other == body), [false, true, false]);
    assert!((table.world().object(body.unwrap()).unwrap().at.x - 9.0).abs() < 0.3);
    assert_eq!(
        table.news(),
        [
            RosterEvent::Joined(2),
            RosterEvent::Joined(3),
            RosterEvent::Returned(2),
            RosterEvent::Joined(4)
        ]
    );

    table.chairs[stranger].is_cut_off = true;
    table.wait(61);
    assert_eq!(
        (table.news(), table.world().players.len()),
        (vec![RosterEvent::Lost(3)], 3)
    );
}

#[test]
fn one_who_is_removed_is_told_so_and_stays_out() {
    let (mut table, identity) = (
        Table::new(&field(""), Some(&IDLE), FOUL),
        Identity::random(),
    );
    let (removed, kept) = (table.seat_as(identity.clone(), &IDLE), table.seat(&IDLE));
    table.host.remove(table.now(), 2);
    table.wait(1);
    let again = table.seat_as(identity, &IDLE);
    assert_eq!(
        [removed, again, kept].map(|chair| table.error(chair)),
        [Some(NetError::Removed), Some(NetError::Removed), None]
    );
    assert_eq!(table.world().players.len(), 2);
    table.ends_in_agreement(&[kept]);
}

#[test]
fn after_a_removal_a_new_key_waits_for_the_hosts_word_and_a_known_one_does_not() {
    let (mut table, friend) = (
        Table::new(&field(""), Some(&IDLE), FOUL),
        Identity::random(),
    );
    let (_removed, leaving) = (table.seat(&IDLE), table.seat_as(friend.clone(), &IDLE));
    table.host.remove(table.now(), 2);
    table.chairs[leaving].guest.leave();
    table.wait(4);
    let back = table.seat_as(friend, &IDLE);
    let [first, second] = [1, 2].map(|number| {
        let chair = table.knock(table.host.code().clone(), Identity::random(), &IDLE);
        table.until(10, |table| {
            table.chairs[chair].guest.held_as() == Some(number)
        });
        chair
    });
    table.wait(70);
    assert!(
        table.news().contains(&RosterEvent::Held(2)) && !table.chairs[first].guest.is_welcomed()
    );
    assert_eq!(
        (table.host.newcomers(), table.world().players.len()),
        (vec![1, 2], 2)
    );
    table.host.answer_newcomer(table.now(), 1, false);
    table.host.answer_newcomer(table.now(), 2, true);
    table.until(10, |table| table.chairs[second].guest.replica().is_some());
    assert_eq!(table.error(first), Some(NetError::TurnedAway));
    table.ends_in_agreement(&[back, second]);
}

#[test]
fn in_the_valley_a_companion_takes_the_place_of_a_guest_who_leaves() {
    let mut table = Table::new(&shipped("valley:drowned-valley"), Some(&IDLE), CALM);
    let guest = table.seat(&IDLE);
    let flags = |table: &Table| {
        ["pair", "wren"].map(|flag| table.world().mechanisms.story.flags.contains(flag))
    };
    table.until(1, |table| flags(table) == [true, false]);
    table.chairs[guest].guest.leave();
    table.until(1, |table| flags(table) == [false, true]);
    table.wait(1);
    assert_eq!(table.world().mods.faults, []);
}

#[test]
fn a_newcomer_is_not_put_in_reach_of_a_foe() {
    let mut table = Table::new(&shipped("base:first-room"), Some(&IDLE), CALM);
    table.seat(&IDLE);
    table.wait(2);
    assert_eq!(
        table
            .world()
            .body_of(1)
            .unwrap()
            .life
            .as_ref()
            .unwrap()
            .health
            .now,
        100.0
    );
}
