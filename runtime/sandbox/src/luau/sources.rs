//! The scripts that one mod can `require`, and the imports by which the interpreter gets them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use content::{LuauFile, ModId, Package, brief, did_you_mean, nearest};
use sim::ModError;
use wasmtime::component::Linker;
use wasmtime::{Result, StoreContextMut};

use crate::host::Host;

/// For compiling a script, which takes about half as much.
pub(crate) const FUEL_PER_BYTE: u64 = 1_500;
/// For the largest state that a script can have.
const STATE_FUEL: u64 = 1_000_000_000;
/// The game's work to compare a name with one other.
const WORK_PER_NAME: usize = 50;

pub(crate) struct Sources {
    /// By name: `foes.luau` for the mod's own, and `@lib/foes.luau` for another's.
    files: BTreeMap<String, LuauFile>,
    /// By what the names of a mod's scripts begin with: the mods that it depends on.
    dependencies: BTreeMap<String, BTreeSet<ModId>>,
    /// Differs for any other scripts, or another version of the mod.
    pub hash: blake3::Hash,
}

impl Sources {
    /// Those of `package`, and of whichever of `others` it depends on, however indirectly.
    pub fn of(package: &Package, others: &[Arc<Package>]) -> Self {
        let (mut files, mut dependencies) = (BTreeMap::new(), BTreeMap::new());
        let mut waiting = vec![(String::new(), package)];
        while let Some((prefix, next)) = waiting.pop() {
            if dependencies.contains_key(&prefix) {
                continue;
            }
            let named = next.scripts.iter();
            files.extend(named.map(|(path, file)| (format!("{prefix}{path}"), file.clone())));
            let ids = next
                .manifest
                .depends
                .keys()
                .chain(next.manifest.optional.keys());
            let ids: BTreeSet<_> = ids.cloned().collect();
            let present = others
                .iter()
                .filter(|other| ids.contains(&other.manifest.id));
            waiting.extend(present.map(|other| (format!("@{}/", other.manifest.id), &**other)));
            dependencies.insert(prefix, ids);
        }
        let mut hasher = blake3::Hasher::new();
        hasher.update(package.manifest.version.to_string().as_bytes());
        for (name, file) in &files {
            hasher.update(format!("\0{name}\0{}", file.text()).as_bytes());
        }
        Self {
            files,
            dependencies,
            hash: hasher.finalize(),
        }
    }

    /// By Luau's own rules, so that an editor finds the same file. Letter case doesn't count, as in a zip.
    fn resolve(&self, caller: &str, request: &str) -> Result<String, String> {
        let top_of_caller = caller
            .find('/')
            .filter(|_| caller.starts_with('@'))
            .map_or(0, |end| end + 1);
        let (mut prefix, mut steps) = (
            caller[..top_of_caller].to_owned(),
            Vec::from_iter(caller[top_of_caller..].split('/')),
        );
        // A folder's `init.luau` stands for the folder, so `./` there is beside the folder and `@self/` is in it.
        let is_a_folder = steps.pop() == Some("init.luau");
        let request = request.replace('\\', "/").to_lowercase();
        let (first, rest) = request.split_once('/').unwrap_or((&request, ""));
        let rest = match first {
            "@self" if is_a_folder => rest,
            "." | ".." => {
                steps.truncate(steps.len().saturating_sub(is_a_folder.into()));
                &request
            }
            _ => {
                let id = first.strip_prefix('@').ok_or(format!(
                    "write `./{request}` for a script of this mod's, or `@mod/{request}` for another mod's"
                ))?;
                let known = self.dependencies.get(&prefix).into_iter().flatten();
                if known.clone().all(|known| known.as_ref() != id) {
                    let aliases = known
                        .map(|id| format!("@{id}"))
                        .chain(["@nightfalls".into()]);
                    return Err(format!(
                        "no such mod is in `depends`; {}",
                        did_you_mean(first, aliases)
                    ));
                }
                (prefix, steps) = (format!("@{id}/"), Vec::new());
                rest
            }
        };
        for step in rest.split('/').filter(|step| !["", "."].contains(step)) {
            match step {
                ".." => _ = steps.pop().ok_or("that is outside the mod")?,
                _ => steps.push(step),
            }
        }
        let path = format!("{prefix}{}", steps.join("/"));
        let path = path.trim_end_matches('/').trim_end_matches(".luau");
        let names = [
            format!("{path}.luau"),
            format!("{path}/init.luau").trim_start_matches('/').into(),
        ];
        match names.each_ref().map(|name| self.files.contains_key(name)) {
            [true, true] => Err(format!(
                "both `{}` and `{}` have that name",
                names[0], names[1]
            )),
            [true, false] => Ok(names[0].clone()),
            [false, true] => Ok(names[1].clone()),
            [false, false] => Err(format!(
                "there is no `{}`; {}",
                names[0],
                did_you_mean(&names[0], self.files.keys())
            )),
        }
    }
}

/// Only the interpreter can import these: any other component that asks for them is refused first.
pub(crate) fn link(linker: &mut Linker<Host>) -> Result<()> {
    let mut imports = linker.instance("nightfalls:luau/sources")?;
    imports.func_wrap(
        "resolve",
        |mut store: StoreContextMut<Host>, (caller, request): (String, String)| {
            sim::short(&caller).and(sim::short(&request))?;
            let sources = store.data().sources()?;
            store.data_mut().charge(caller.len() + request.len())?;
            let refuse = |reason| {
                ModError(format!(
                    "can't require `{}`: {reason}",
                    brief(&request, 100)
                ))
            };
            Ok((sources.resolve(&caller, &request).map_err(refuse)?,))
        },
    )?;
    imports.func_wrap(
        "read",
        |mut store: StoreContextMut<Host>, (name,): (String,)| {
            let sources = store.data().sources()?;
            let file = sources.files.get(&name);
            let text = file
                .ok_or_else(|| ModError("asked for a script that it doesn't have".into()))?
                .text();
            if store.data_mut().scripts_read.insert(name) {
                grant(&mut store, text.len() as u64 * FUEL_PER_BYTE)?;
            } else {
                store.data_mut().charge(text.len())?;
            }
            Ok((text.to_owned(),))
        },
    )?;
    imports.func_wrap(
        "allow-for-state",
        |mut store: StoreContextMut<Host>, (): ()| match std::mem::replace(
            &mut store.data_mut().has_state_fuel,
            true,
        ) {
            true => store.data_mut().charge(0),
            false => grant(&mut store, STATE_FUEL),
        },
    )?;
    imports.func_wrap(
        "nearest",
        |mut store: StoreContextMut<Host>, (typed, known): (String, Vec<String>)| {
            store.data_mut().charge(known.len() * WORK_PER_NAME)?;
            Ok((nearest(&typed, &known).map(String::from),))
        },
    )?;
    imports.func_wrap(
        "suggest",
        |mut store: StoreContextMut<Host>, (typed, known): (String, Vec<String>)| {
            store.data_mut().charge(known.len() * WORK_PER_NAME)?;
            Ok((did_you_mean(&typed, known),))
        },
    )
}

fn grant(store: &mut StoreContextMut<Host>, fuel: u64) -> Result<()> {
    store.data_mut().fuel += fuel;
    store.set_fuel(store.get_fuel()? + fuel)
}

impl Host {
    fn sources(&self) -> Result<Arc<Sources>, ModError> {
        self.sources
            .clone()
            .ok_or_else(|| ModError("has no scripts".into()))
    }
}
