//! What co-op sends for each player, and how one relay bears a hundred rooms.

use std::error::Error;
use std::time::{Duration, Instant};

use bot::{Pilot, Run};
use content::{Problems, Skill};
use library::Library;
use net::{Endpoint, Guest, Host, Identity, Link, LinkState, Relay};
use playthrough::{Playthrough, Setup};
use sandbox::Sandbox;
use serde_json::json;

const BEAT: Duration = Duration::from_nanos(1_000_000_000 / 15);
/// What a broadcast's topic and event add to its payload, with the WebSocket's own framing.
const WRAPPING: usize = 140;
const RELAYED_SECONDS: u32 = 10;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Bytes a second: from the host for each guest, and from each guest.
struct Traffic([usize; 2]);

/// A bot in every seat, with 100 ms each way, until the room is won or for two minutes. Gives the
/// traffic, and the bytes of the whole world.
fn traffic(room: &str, players: usize) -> Outcome<(Traffic, usize)> {
    let problems = &mut Problems::default();
    let library = Library::built_in(problems);
    let room = library
        .room(room.as_ref(), problems)
        .ok_or_else(|| problems.first())?;
    let sandbox = Sandbox::new(None)?;
    let setup =
        Setup::prepare(&room, &library, &sandbox, problems).ok_or_else(|| problems.first())?;
    let run = Run {
        bot: Some(Skill::Expert),
        ..Run::default()
    };
    let (mut host, mut pilot, mut playthrough) = (
        Host::new(true, false),
        Pilot::new(&run),
        Playthrough::begin(&setup, 0, 1),
    );
    let guest = || {
        (
            Guest::new(host.code().clone(), Identity::random(), false),
            Pilot::new(&run),
        )
    };
    let mut guests: Vec<_> = std::iter::repeat_with(guest).take(players - 1).collect();
    let (mut under_way, mut bytes, mut played) = (
        std::collections::VecDeque::from(vec![Vec::new(); 6]),
        [0; 2],
        0,
    );
    for now in (0..).map(|tick| Duration::from_secs(tick) / 60) {
        for (_, payload) in under_way.pop_front().unwrap_or_default() {
            host.handle_packet(now, &payload);
            guests
                .iter_mut()
                .for_each(|(guest, _)| guest.handle_packet(now, &payload));
        }
        let are_seated = guests.iter().all(|(guest, _)| guest.replica().is_some());
        let own = are_seated.then(|| pilot.next(playthrough.scene(), 0, problems));
        host.step(&mut playthrough, own);
        let mut said = Vec::from_iter(host.transmit(now, &playthrough).map(|payload| (0, payload)));
        for (guest, pilot) in &mut guests {
            if let Some(invitation) = guest.invitation() {
                guest.enter(invitation.load(library.clone(), &sandbox)?);
            }
            guest
                .replica_mut()
                .into_iter()
                .for_each(|replica| replica.play_by(|run, seat| pilot.next(run, seat, problems)));
            said.extend(guest.transmit(now).map(|payload| (1, payload)));
        }
        if now.as_secs() >= 3 {
            said.iter()
                .for_each(|(side, payload)| bytes[*side] += payload.to_string().len() + WRAPPING);
            played += 1;
        }
        under_way.push_back(said);
        if played >= 120 * 60 || played > 0 && playthrough.world().outcome != sim::Outcome::Playing
        {
            break;
        }
    }
    let whole = playthrough
        .world()
        .cells(&setup.layout)
        .values()
        .map(Vec::len)
        .sum();
    Ok((
        Traffic(bytes.map(|bytes| bytes * 60 / played / guests.len())),
        whole,
    ))
}

/// Rooms of two, in which each side sends as much as `traffic` says. Gives the share that arrived,
/// and the median and the 99th percentile of the milliseconds that it took.
fn relayed(rooms: usize, Traffic(rates): &Traffic) -> Outcome<(f64, [f64; 2])> {
    let relay = Relay::start("127.0.0.1:0".parse()?)?;
    let mut links: Vec<_> = (0..2 * rooms)
        .map(|end| Link::open(&Endpoint::at(relay.address()), &(end / 2).to_string()))
        .collect();
    while links
        .iter()
        .any(|link| link.link_state() == LinkState::Connecting)
    {
        std::thread::sleep(BEAT);
    }
    let fillers = rates.map(|rate| "x".repeat((rate / 15).saturating_sub(WRAPPING)));
    let (began, total) = (Instant::now(), links.len() * 15 * RELAYED_SECONDS as usize);
    let (mut sent, mut delays) = (0, Vec::new());
    while began.elapsed().as_secs() <= RELAYED_SECONDS.into() {
        while sent < total && began.elapsed() >= BEAT * sent as u32 / links.len() as u32 {
            links[sent % links.len()].send(
                "play",
                json!([began.elapsed().as_secs_f64(), fillers[sent % 2]]),
            );
            sent += 1;
        }
        for (_, payload) in links.iter_mut().filter_map(Link::receive) {
            delays.extend(
                payload[0]
                    .as_f64()
                    .map(|sent| 1000.0 * (began.elapsed().as_secs_f64() - sent)),
            );
        }
        std::thread::sleep(Duration::from_micros(100));
    }
    delays.sort_by(f64::total_cmp);
    let at = |share: usize| {
        delays
            .get(delays.len() * share / 100)
            .copied()
            .unwrap_or(f64::NAN)
    };
    Ok((delays.len() as f64 / total as f64, [at(50), at(99)]))
}

fn main() -> Outcome<()> {
    let mut heaviest = Traffic([0; 2]);
    for (room, players) in [
        ("base:first-room", 2),
        ("base:first-room", 4),
        ("valley:drowned-valley", 2),
    ] {
        let (Traffic(rates @ [down, up]), whole) = traffic(room, players)?;
        let share = down as f64 / (15 * whole) as f64;
        println!(
            "{room}, {players} players: {down} B/s for each guest, {share:.3} of sending the world whole; {up} B/s from each"
        );
        heaviest.0 = heaviest.0.max(rates);
    }
    let [one, hundred] = [relayed(1, &heaviest)?, relayed(100, &heaviest)?];
    for (rooms, (share, [median, worst])) in [(1, one), (100, hundred)] {
        println!(
            "{rooms:3} rooms on one relay: {:.2}% arrive, in a median of {median:.2} ms; 99% within {worst:.2} ms",
            100.0 * share
        );
    }
    println!(
        "the median with 100 rooms to that with 1: {:.2}",
        hundred.1[0] / one.1[0]
    );
    Ok(())
}
