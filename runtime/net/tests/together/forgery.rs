//! Everyone on a channel hears everything and can say anything.

use base64::prelude::{BASE64_STANDARD, Engine};
use net::{Host, Identity, NetError};
use playthrough::Playthrough;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use crate::table::{CALM, Table};
use crate::*;

/// The hash of a short game, in which `meddle` has a turn after each tick.
fn game(mut meddle: impl FnMut(&mut Table)) -> String {
    let setup = shipped("base:first-room");
    let mut table = Table::new(&setup, Some(&IDLE), CALM);
    let chairs = [(); 2].map(|()| table.seat(&BOT));
    for _ in 0..300 {
        table.tick();
        meddle(&mut table);
    }
    table.ends_in_agreement(&chairs);
    assert!(
        table
            .playthrough
            .toasts()
            .any(|toast| toast.text == "CRIMSON FLESH CUT")
    );
    table.playthrough.snapshot().hash()
}

fn with_letters(bytes: &[u8]) -> Value {
    json!({ "version": env!("CARGO_PKG_VERSION"), "letters": BASE64_STANDARD.encode(bytes) })
}

#[test]
fn repeated_altered_and_malformed_broadcasts_change_nothing() {
    let mut chance = Pcg32::seed_from_u64(1);
    let mut below = move |most: usize| chance.next_u32() as usize % most;
    let nonsense = [
        json!(null),
        json!([1, 2]),
        json!({ "version": env!("CARGO_PKG_VERSION"), "letters": 7 }),
        json!({ "version": env!("CARGO_PKG_VERSION"), "letters": "not Base64" }),
        json!({ "version": -1 }),
        with_letters(&[0xff; 16]),
        with_letters(&vec![0; 300_000]),
    ];
    let meddled = game(|table| {
        // The latest are still on their way, and a copy that overtook one would just be that one.
        let old = table.said[below(table.said.len() - 4)].1.clone();
        table.shout(&old);
        for (_, payload) in [table.said.last().unwrap().clone(), (None, old)] {
            let mut bytes = BASE64_STANDARD
                .decode(payload["letters"].as_str().unwrap())
                .unwrap();
            table.shout(&with_letters(&bytes[..below(bytes.len())]));
            // One of the host's holds a packet for each guest, so each of them is spoilt.
            for place in (below(16)..bytes.len()).step_by(16) {
                bytes[place] ^= 1 << below(8);
            }
            table.shout(&with_letters(&bytes));
        }
        table.shout(&nonsense[below(nonsense.len())]);
    });
    assert_eq!(meddled, game(|_| {}));
}

#[test]
fn one_who_knows_the_code_cant_pose_as_its_host() {
    let setup = field("");
    let mut table = Table::new(&setup, Some(&IDLE), table::Weather(30, 0.0));
    let (mut impostor, lure) = (
        Host::new(true, false),
        Playthrough::begin(&shipped("base:first-room"), 0, 1),
    );
    let guest = table.knock(table.host.code().clone(), Identity::random(), &IDLE);
    let (mut heard, mut offers) = (0, 0);
    while table.chairs[guest].guest.replica().is_none() {
        table.tick();
        table.said[heard..]
            .iter()
            .for_each(|(_, payload)| impostor.handle_packet(table.now(), payload));
        heard = table.said.len();
        if let Some(payload) = impostor.transmit(table.now(), &lure) {
            table.shout(&payload);
            offers += 1;
        }
        assert_eq!(table.error(guest), None::<NetError>);
    }
    assert!(offers > 10, "it answered first, and often");
    assert_eq!(
        (
            table.replica(guest).confirmed().world.room.as_str(),
            impostor.members(table.now())
        ),
        ("Field", Vec::new())
    );
}

#[test]
fn one_guests_letters_under_anothers_name_move_no_one() {
    let setup = field("");
    let walk = scripted(r#"[Hold(["forward"], 60)]"#, &setup);
    let mut table = Table::new(&setup, Some(&IDLE), CALM);
    let (victim, forger) = (table.seat(&IDLE), table.seat(&walk));
    table.wait(20);
    let stood = table.world().body_of(1).unwrap().at;
    table.chairs[victim].is_cut_off = true;
    for _ in 0..600 {
        table.tick();
        let [victims, mut forged] = [victim, forger].map(|chair| {
            let (_, payload) = table
                .said
                .iter()
                .rfind(|(from, _)| *from == Some(chair))
                .unwrap();
            BASE64_STANDARD
                .decode(payload["letters"].as_str().unwrap())
                .unwrap()
        });
        // After the count of packets and the packet's sort comes the name of its session.
        forged[2..10].copy_from_slice(&victims[2..10]);
        table.shout(&with_letters(&forged));
    }
    assert_eq!(table.world().body_of(1).unwrap().at, stood);
    assert_eq!(
        table.host.members(table.now())[0].presence,
        net::Presence::Away
    );
}
