//! Guests who lack the host's mods.

use content::ModFiles;
use net::{DownloadState, NetError};
use rand_core::{Rng, SeedableRng};

use crate::table::{CALM, FOUL, Table};
use crate::*;

/// A room of a mod that changes a foe's health, and that has a texture of noise with sides of this many pixels.
fn modded(health: u32, side: usize, seed: u64) -> Setup {
    let mut bytes = vec![0; side * side * 4];
    rand_pcg::Pcg32::seed_from_u64(seed).fill_bytes(&mut bytes);
    let noise = forge::Picture {
        width: side,
        height: side,
        bytes,
    }
    .png();
    let patches = format!(r#"[(kind: "base:corruption", props: {{ "health": {health} }})]"#);
    let room = r#"(format: 1, name: "Den", mods: { "base": "1" }, objects: [(id: "start", kind: "base:start", at: (0, 0, 0)), (id: "foe", kind: "base:corruption", at: (0, 0, -60))])"#;
    let files = [
        (
            "mod.ron",
            &br#"(id: "den", name: "Den", version: "1.0.0", api: "1.1", depends: { "base": "1" })"#
                [..],
        ),
        ("patches.ron", patches.as_bytes()),
        ("rooms/den.ron", room.as_bytes()),
        ("textures/Noise.png", &noise),
    ];
    valid(|problems| {
        let mut library = LIBRARY.clone();
        library.add(problems.note(ModFiles::of("den", files))?, problems)?;
        Setup::prepare(
            &library.room("den:den".as_ref(), problems)?,
            &library,
            &SANDBOX,
            problems,
        )
    })
}

impl Table<'_> {
    fn download(&self, chair: usize) -> Option<DownloadState> {
        self.chairs[chair].guest.download()
    }

    /// Gives their chair, and what they are offered.
    fn offer(&mut self) -> (usize, Vec<String>) {
        let chair = self.knock(self.host.code().clone(), net::Identity::random(), &IDLE);
        self.until(10, |table| {
            matches!(table.download(chair), Some(DownloadState::Offered(_)))
        });
        let Some(DownloadState::Offered(lines)) = self.download(chair) else {
            unreachable!()
        };
        (
            chair,
            lines.iter().map(|line| content::english(line)).collect(),
        )
    }

    fn seat_with_mods(&mut self) -> usize {
        let (chair, _) = self.offer();
        self.chairs[chair].guest.answer(true);
        self.until(60, |table| table.chairs[chair].guest.replica().is_some());
        chair
    }

    /// The bytes that the host has broadcast, from the `first` of all that has been said.
    fn sent_since(&self, first: usize) -> usize {
        let hosts = self.said[first..].iter().filter(|(from, _)| from.is_none());
        hosts.map(|(_, payload)| payload.to_string().len()).sum()
    }

    fn texture_of(&self, chair: usize) -> Option<Vec<u8>> {
        let catalogue = self.chairs[chair].guest.replica()?.catalogue();
        Some(catalogue.texture("den:noise")?.1.bytes.to_vec())
    }
}

#[test]
fn nothing_but_a_list_is_sent_before_a_yes_and_a_no_is_the_end() {
    let mut table = Table::new(&modded(9, 512, 0), Some(&IDLE), FOUL);
    let (guest, offer) = table.offer();
    assert_eq!(offer, ["den 1.0.0 (1.0 MiB)"]);
    table.wait(70);
    assert!(table.sent_since(0) < 200_000 && table.error(guest).is_none());
    table.chairs[guest].guest.answer(false);
    assert!(matches!(table.error(guest), Some(NetError::Mods(lacking)) if lacking.len() == 1));
    table.wait(2);
    assert_eq!(table.host.members(table.now()), []);
}

#[test]
fn a_transfer_goes_on_from_where_a_cut_left_it() {
    let mut table = Table::new(&modded(9, 768, 0), Some(&IDLE), FOUL);
    let (guest, _) = table.offer();
    table.chairs[guest].guest.answer(true);
    table.until(20, |table| {
        matches!(
            table.download(guest),
            Some(DownloadState::Fetching { percent: 75.. })
        )
    });
    table.chairs[guest].is_cut_off = true;
    table.wait(10);
    table.chairs[guest].is_cut_off = false;
    let mended = table.said.len();
    table.until(20, |table| table.chairs[guest].guest.replica().is_some());
    // The whole is 2.4 MB, and 3.1 MB in Base64.
    assert!(
        table.sent_since(mended) < 1_400_000,
        "{}",
        table.sent_since(mended)
    );
    table.ends_in_agreement(&[guest]);
}

#[test]
fn an_edit_reaches_a_guest_unasked_and_only_the_changed_file_is_sent() {
    let mut table = Table::new(&modded(9, 512, 0), Some(&IDLE), FOUL);
    let guest = table.seat_with_mods();
    let (body, first, texture) = (
        table.world().players[1].body,
        table.said.len(),
        table.texture_of(guest).unwrap(),
    );
    let mut reloads = |setup: Setup| {
        table.playthrough.reload(&setup).unwrap();
        table.until(5, |table| table.chairs[guest].guest.replica().is_none());
        table.until(20, |table| table.chairs[guest].guest.replica().is_some());
        (table.sent_since(first), table.texture_of(guest).unwrap())
    };
    let (sent, same) = reloads(modded(20, 512, 0));
    assert!(sent < 100_000 && same == texture, "{sent}");
    // No rule depends on a texture.
    assert!(reloads(modded(20, 512, 1)).1 != texture);
    assert_eq!(
        (table.world().players[1].body, table.error(guest)),
        (body, None)
    );
    table.ends_in_agreement(&[guest]);
}

#[test]
fn a_transfer_adds_no_broadcasts_and_little_to_each_while_another_guest_plays() {
    let mut table = Table::metered(&modded(9, 512, 0), Some(&IDLE), CALM);
    let playing = table.seat_with_mods();
    let (fetching, _) = table.offer();
    let mut second = |agrees: bool| {
        if agrees {
            table.chairs[fetching].guest.answer(true);
        }
        let (first, tick) = (
            table.said.len(),
            table.replica(playing).confirmed().world.tick.0,
        );
        table.wait(4);
        let largest = table.said[first..]
            .iter()
            .map(|(_, payload)| payload.to_string().len())
            .max()
            .unwrap();
        (
            table.said.len() - first,
            table.replica(playing).confirmed().world.tick.0 - tick,
            largest,
        )
    };
    let ((idle_count, ..), (count, ticks, largest)) = (second(false), second(true));
    assert!(
        count.abs_diff(idle_count) <= 2 && ticks >= 235 && (8000..14_000).contains(&largest),
        "{count} {idle_count} {ticks} {largest}"
    );
}
