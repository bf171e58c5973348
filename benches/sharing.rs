//! A hub with 500 mods beside one with 5,000, on loopback: a search in the game, one more publish, and reads during uploads.

mod common;

use std::error::Error;
use std::io::{BufRead, BufReader, Cursor, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use browser::{Action, Browser, Response, Tab};
use common::{median, timed, verdict};
use content::{Package, Problem, Problems};
use library::{Author, Home, HubClient, Library, Purpose, Signature};
use playthrough::{ProofError, Setup};

type Outcome<T> = Result<T, Box<dyn Error>>;

const WORDS: [&str; 10] = [
    "crypt", "tower", "marsh", "forge", "chapel", "cavern", "bridge", "garden", "vault", "harbour",
];
const PUBLISHES: usize = 7;

fn zip_of(number: usize) -> Outcome<Vec<u8>> {
    let [one, other] = [number % 10, number / 10 % 10].map(|place| WORDS[place]);
    let manifest = format!(
        r#"(id: "m{number}", name: "The {one} {number}", version: "1.0.0", api: "1.1", authors: ["Maker {}"], tags: ["{other}"], depends: {{ "base": "1" }},
            description: "A {one} beyond the {other}, with a key to find, three sorts of foe and a way out at the far end.")"#,
        number % 300
    );
    let room = r#"(format: 1, name: "Yard", mods: { "base": "1" }, objects: [(id: "s", kind: "base:start", at: (0, 0, 0)), (id: "x", kind: "base:exit", at: (0, 0, -5))])"#;
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [("mod.ron", &*manifest), ("rooms/yard.ron", room)] {
        zip.start_file(name, zip::write::SimpleFileOptions::DEFAULT)?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

struct Hub(Child, String);

impl Drop for Hub {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn hub_with(count: usize, desk: &Path, author: &Author) -> Outcome<Hub> {
    let folder = desk.join(count.to_string());
    std::fs::create_dir(&folder)?;
    for number in 0..count {
        let (file, zip) = (folder.join(format!("m{number}-1.0.0.zip")), zip_of(number)?);
        std::fs::write(
            Signature::beside(&file),
            author.sign(&zip, Purpose::Mod)?.text(),
        )?;
        std::fs::write(file, zip)?;
    }
    let problems = &mut Problems::default();
    library::write_index(&folder, problems).ok_or_else(|| problems.first())?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_nightfalls"));
    command
        .arg("hub")
        .arg(folder)
        .args(["--listen", "0"])
        .env("NIGHTFALLS_HOME", desk);
    let mut hub = Hub(
        command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?,
        String::new(),
    );
    let line = BufReader::new(hub.0.stdout.take().ok_or("it has no output")?)
        .lines()
        .next()
        .ok_or("the hub didn't start")??;
    hub.1 = line.replace("listening at ", "");
    Ok(hub)
}

/// Browsing needs only the built-in mods of it.
struct BuiltIn;

impl browser::Host for BuiltIn {
    fn library(&self, problems: &mut Problems) -> Library {
        Library::built_in(problems)
    }
    fn prepare(&self, _: &Path, _: &mut Problems) -> Option<Setup> {
        None
    }
    fn prepare_borrowed(&self, _: &Path, _: Library, _: &mut Problems) -> Option<Setup> {
        None
    }
    fn compile(&self, _: &Package) -> Result<(), Problem> {
        Ok(())
    }
    fn check(&self, _: &Arc<Package>, _: &Library, _: &mut Problems) {}
    fn check_proof(&self, _: &Package, _: &str, _: &Library) -> Result<f64, ProofError> {
        Err("none is played here".into())
    }
    fn find_proof(&self, _: &Package, _: &str, _: &Library) -> Option<f64> {
        None
    }
    fn photograph(&self, _: &Path, _: &Path) {}
    fn watch(&self, _: &browser::HubRoom, _: &str) -> Result<(), Problem> {
        Ok(())
    }
}

/// Seconds: to open Browse, and for each keystroke of some searches.
fn browsing(hub: &Hub, home: Home) -> Outcome<[f64; 2]> {
    std::fs::create_dir_all(home.mods())?;
    std::fs::write(
        home.ledger(),
        format!(
            r#"(format: 1, active: "default", profiles: {{}}, indexes: ["{}"])"#,
            hub.1
        ),
    )?;
    let mut browser = Browser::begin(home, "base:first-room".into(), Arc::new(BuiltIn));
    let mut page_after = |act| {
        browser.act(act);
        while !matches!(browser.answer(), Some(Response::Page(_))) {
            std::thread::yield_now();
        }
    };
    let opening = median(
        (0..5)
            .map(|_| timed(|| page_after(Action::Open(Tab::Browse))))
            .collect(),
    );
    let searches = ["crypt", "marsh garden", "maker 217", "tower 431", "dragon"];
    let typed = Vec::from_iter(
        searches
            .iter()
            .flat_map(|words| (1..=words.len()).map(|length| &words[..length])),
    );
    let rounds = (0..21).map(|_| {
        timed(|| {
            typed
                .iter()
                .for_each(|text| page_after(Action::Search((*text).into())))
        })
    });
    Ok([opening, median(rounds.collect()) / typed.len() as f64])
}

/// The median seconds of a small read, over as long as `work` takes.
fn read_during(hub: &Hub, work: impl FnOnce() + Send) -> Outcome<f64> {
    let (agent, mut times) = (
        ureq::Agent::config_builder()
            .proxy(None)
            .build()
            .new_agent(),
        Vec::new(),
    );
    std::thread::scope(|scope| {
        let working = scope.spawn(work);
        while !working.is_finished() {
            let began = std::time::Instant::now();
            agent
                .get(format!("{}/m1-1.0.0.zip", hub.1))
                .call()?
                .body_mut()
                .read_to_vec()?;
            times.push(began.elapsed().as_secs_f64());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Ok(median(times))
    })
}

fn main() -> Outcome<()> {
    let desk = tempfile::tempdir()?;
    let author = Author::find_or_make(&Home::within(desk.path()), None)?.0;
    let mut figures = Vec::new();
    for count in [500, 5000] {
        let hub = hub_with(count, desk.path(), &author)?;
        let [opening, search] = browsing(
            &hub,
            Home::within(&desk.path().join(format!("home-{count}"))),
        )?;
        let (client, zips) = (
            HubClient::at(&hub.1)?,
            Result::<Vec<_>, _>::from_iter((count..=count + PUBLISHES).map(zip_of))?,
        );
        // The first fills the hub's cache of compiled code.
        client.publish(&zips[0], &author)?;
        let idle = read_during(&hub, || {
            std::thread::sleep(std::time::Duration::from_secs(1))
        })?;
        let mut times = Vec::new();
        let busy = read_during(&hub, || {
            times.extend(
                zips[1..]
                    .iter()
                    .map(|zip| timed(|| assert!(client.publish(zip, &author).is_ok()))),
            );
        })?;
        let publish = median(times);
        println!(
            "{count} mods: opening Browse {:.0} ms, a keystroke {:.3} ms, a publish {:.0} ms; a read {:.2} ms, and {:.2} ms during uploads",
            opening * 1e3,
            search * 1e3,
            publish * 1e3,
            idle * 1e3,
            busy * 1e3
        );
        figures.push([search, publish, busy / idle]);
    }
    verdict(
        "a search, 5,000 mods against 500",
        figures[1][0] / figures[0][0],
        2.0,
    );
    verdict(
        "a publish, 5,000 mods against 500",
        figures[1][1] / figures[0][1],
        2.0,
    );
    verdict("a read, during uploads against at rest", figures[1][2], 2.0);
    Ok(())
}
