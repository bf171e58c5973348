//! `nightfalls hub`

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::Command;

use content::{ModId, Problem, Problems};
use hub::{Limits, Server, Store, Vetter};
use library::AuthorKey;

use crate::arguments::mods;
use crate::terminal::{interrupt, printing};

const USUAL_PORT: u16 = 4100;

#[derive(clap::Args)]
pub struct Hub {
    /// The hub's folder, which is an ordinary mod index; it is created if missing
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Where to listen: 0.0.0.0:4100 lets other computers in, and port 0 is any that is free
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:4100", value_parser = |typed: &str| crate::arguments::address(typed, USUAL_PORT))]
    listen: SocketAddr,
    /// The largest upload, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().upload_bytes >> 20, value_parser = clap::value_parser!(u64).range(1..=content::limits::MOD_BYTES >> 20))]
    max_size: u64,
    /// The most uploads in an hour from one address, and by one key
    #[arg(long, value_name = "N", default_value_t = Limits::default().uploads_per_hour as u32, value_parser = clap::value_parser!(u32).range(1..))]
    uploads_per_hour: u32,
    /// The most time for checking one upload
    #[arg(long, value_name = "S", default_value_t = Limits::default().vetting_seconds, value_parser = clap::value_parser!(u64).range(1..=1000))]
    vet_seconds: u64,
    /// The most memory for checking one upload, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().vetting_bytes >> 20, value_parser = clap::value_parser!(u64).range(1..=1 << 20))]
    vet_memory: u64,
    /// Remove this mod from the hub permanently, and exit
    #[arg(long, value_name = "ID", group = "mode")]
    remove: Option<ModId>,
    /// Block this author's key, delete its records, and exit
    #[arg(long, value_name = "KEY", group = "mode")]
    block: Option<AuthorKey>,
    /// Unblock this author's key, and exit
    #[arg(long, value_name = "KEY", group = "mode")]
    unblock: Option<AuthorKey>,
    /// Be the child that vets the one upload in `folder`
    #[arg(long, hide = true, group = "mode")]
    vet: bool,
}

fn child(folder: &Path) -> std::io::Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args(["hub", "--vet"]).arg(folder);
    Ok(command)
}

impl Hub {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        if self.vet {
            return problems.note(hub::vet_here(&self.folder, mods::sandbox, &mods::check));
        }
        let is_moderating = self.remove.is_some() || self.block.is_some() || self.unblock.is_some();
        if is_moderating && !Store::is_in(&self.folder) {
            return problems.note(Err(Problem::error(format!(
                "`{}` is not a hub's folder",
                self.folder.display()
            ))));
        }
        let mut store = Store::open(&self.folder, problems)?;
        let done = match (&self.remove, &self.block, &self.unblock) {
            (Some(id), ..) => store.remove(id).map(|key| match key {
                Some(key) => format!("removed `{id}`; its author's key is {key}"),
                None => format!("removed `{id}`"),
            }),
            (_, Some(key), _) => store
                .block(key)
                .map(|struck| format!("blocked {key}; records deleted: {struck}")),
            (.., Some(key)) => store.unblock(key).map(|()| format!("unblocked {key}")),
            _ => {
                printing::problems(problems);
                return problems.note(self.serve(store));
            }
        };
        problems.note(done.and_then(|done| printing::result(&done)))
    }

    fn serve(&self, store: Store) -> Result<(), Problem> {
        let limits = Limits {
            upload_bytes: self.max_size << 20,
            uploads_per_hour: self.uploads_per_hour as usize,
            vetting_seconds: self.vet_seconds,
            vetting_bytes: self.vet_memory << 20,
        };
        interrupt::catch()?;
        let server = Server::bind(
            self.listen,
            store,
            Vetter {
                command: child,
                limits,
            },
            |line| printing::aside(line),
        )?;
        let failed = |error| Problem::error(format!("the hub has stopped: {error}"));
        printing::result(&format!(
            "listening at http://{}",
            server.address().map_err(failed)?
        ))?;
        server.run(interrupt::has_come).map_err(failed)
    }
}
