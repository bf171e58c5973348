//! From a mod's `mod.wasm` or its scripts to a program that is ready to run, or to the reason it can't be.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use content::{API, ApiVersion, CODE_FILE, MAIN_SCRIPT, ModId, Package, Problem, Problems, limits};
use sim::Mod;
use wasmparser::Payload;
use wasmtime::component::types::ComponentItem;
use wasmtime::component::{Component, Linker};
use wasmtime::{Cache, CacheConfig, Config, Engine};

use crate::api::{self, ADDITIONS, PACKAGE};
use crate::bindings::GameModPre;
use crate::host::Host;
use crate::instance::Instance;
use crate::luau::interpreter::Interpreter;
use crate::luau::script::Script;
use crate::luau::sources::{self, Sources};

/// Well under the 2 MiB that Rust gives a thread, so that the guest runs out first.
const STACK_BYTES: usize = 512 << 10;

const REBUILD: &str = "build it again with `nightfalls mod build`, or get a fresh copy of the mod";

/// Clones share all that it has compiled.
#[derive(Clone)]
pub struct Sandbox {
    linker: Arc<Linker<Host>>,
    cache: Option<Cache>,
    /// Each mod's latest code, and what it compiled to.
    compiled: ByMod<(Vec<u8>, Component)>,
    /// It is compiled when a script first needs it.
    interpreter: Arc<OnceLock<Result<Arc<Interpreter>, Problem>>>,
    /// Each mod's fingerprint when its scripts last had no syntax error.
    well_formed: ByMod<String>,
}

type ByMod<T> = Arc<Mutex<BTreeMap<ModId, T>>>;

/// One mod's compiled code. It can be run any number of times, on any thread.
#[derive(Clone)]
pub struct Program {
    id: ModId,
    ready: GameModPre<Host>,
    script: Option<Script>,
}

impl Program {
    pub fn run(&self) -> Box<dyn Mod> {
        // An id of its own, or runs on several cores would contend for one count of references.
        let id = self.id.as_ref().parse().unwrap_or_else(|_| self.id.clone());
        Box::new(Instance::new(id, self.ready.clone(), self.script.clone()))
    }
}

impl Sandbox {
    /// Compiled code is kept in `cache`. If that can't be written, mods are just compiled anew.
    pub fn new(cache: Option<&Path>) -> Result<Self, Problem> {
        let cache = cache.and_then(|folder| {
            let mut config = CacheConfig::new();
            config.with_directory(std::path::absolute(folder).ok()?);
            Cache::new(config).ok()
        });
        let mut config = Config::new();
        config
            .cache(cache.clone())
            // Fuel rather than a deadline, so that a mod stops at the same tick on every machine.
            .consume_fuel(true)
            // Of all that wasmtime's collector allows, only exceptions are wanted: Luau's `pcall` needs them.
            .wasm_gc(false)
            // A script's traceback is read from it.
            .coredump_on_trap(true)
            .cranelift_nan_canonicalization(true)
            .relaxed_simd_deterministic(true)
            .max_wasm_stack(STACK_BYTES);
        let linker = Engine::new(&config).and_then(|engine| {
            let mut linker = Linker::new(&engine);
            api::link(&mut linker, API)?;
            sources::link(&mut linker)?;
            Ok(Self {
                linker: linker.into(),
                cache,
                compiled: Arc::default(),
                interpreter: Arc::default(),
                well_formed: Arc::default(),
            })
        });
        linker.map_err(|error| Problem::error(format!("this machine can't run mods: {error:#}")))
    }

    /// How many times it has found nothing in its cache, and so compiled.
    pub fn compilations(&self) -> usize {
        self.cache.as_ref().map_or(0, Cache::cache_misses)
    }

    fn component(&self, id: &ModId, code: &[u8]) -> wasmtime::Result<Component> {
        let compiled = || self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, component)) = compiled().get(id).filter(|(known, _)| known == code) {
            return Ok(component.clone());
        }
        let component = Component::from_binary(self.linker.engine(), code)?;
        compiled().insert(id.clone(), (code.to_vec(), component.clone()));
        Ok(component)
    }

    fn interpreter(&self) -> Result<Arc<Interpreter>, Problem> {
        let compile = || match Interpreter::compile(&self.linker) {
            Ok(interpreter) => Ok(Arc::new(interpreter)),
            Err(error) => Err(Problem::error(format!(
                "this machine can't run scripts: {}",
                error.root_cause()
            ))),
        };
        self.interpreter.get_or_init(compile).clone()
    }

    /// Notes the first syntax error in each of a mod's scripts.
    pub fn check_scripts(&self, package: &Package, problems: &mut Problems) {
        let well_formed = || {
            self.well_formed
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if package.scripts.is_empty()
            || well_formed().get(&package.manifest.id) == Some(&package.fingerprint)
        {
            return;
        }
        let checked = problems.unless_errors(|problems| {
            let interpreter = problems.note(self.interpreter())?;
            for file in package.scripts.values() {
                problems.note(interpreter.check(file));
            }
            Some(())
        });
        if checked.is_some() {
            well_formed().insert(package.manifest.id.clone(), package.fingerprint.clone());
        }
    }

    /// `None` for a mod with no code. Its scripts can require only their own mod's.
    pub fn compile(&self, package: &Package) -> Result<Option<Program>, Problem> {
        self.compile_among(package, &[])
    }

    /// The same, but its scripts can also require those of the `others` that it depends on.
    pub fn compile_among(
        &self,
        package: &Package,
        others: &[Arc<Package>],
    ) -> Result<Option<Program>, Problem> {
        let mut problems = Problems::default();
        self.check_scripts(package, &mut problems);
        if problems.iter().len() > 0 {
            return Err(problems.first());
        }
        if !package.scripts.contains_key(MAIN_SCRIPT) {
            return package
                .code()
                .map(|code| self.compile_built(package, code))
                .transpose();
        }
        let interpreter = self.interpreter()?;
        Ok(Some(Program {
            id: package.manifest.id.clone(),
            ready: interpreter.ready.clone(),
            script: Some(Script::new(interpreter, Sources::of(package, others))),
        }))
    }

    fn compile_built(&self, package: &Package, code: &[u8]) -> Result<Program, Problem> {
        let file = package.files.shown(CODE_FILE);
        let refuse = |reason: &str| Problem::error(format!("`{file}` {reason}"));
        if wasmparser::Parser::is_core_wasm(code) {
            return Err(refuse("is a plain WebAssembly module, not a component")
                .help("build it with `nightfalls mod build`, or wrap it with `wasm-tools component new`"));
        }
        if !wasmparser::Parser::is_component(code) {
            return Err(refuse("is not WebAssembly").help(REBUILD));
        }
        let parts = || {
            wasmparser::Parser::new(0)
                .parse_all(code)
                .map_while(Result::ok)
        };
        // A throw takes far longer than its fuel says. Only the interpreter, which does much for each, can have them.
        if parts().any(|part| matches!(part, Payload::TagSection(_))) {
            return Err(
                refuse("uses WebAssembly's exceptions, which mods can't have")
                    .help("build it without them"),
            );
        }
        if parts().any(|part| matches!(part, Payload::CodeSectionEntry(body) if body.range().len() > limits::FUNCTION_BYTES)) {
            let most = limits::FUNCTION_BYTES >> 20;
            return Err(refuse(&format!("has a function larger than the limit of {most} MiB")).help("split it up"));
        }
        let engine = self.linker.engine();
        let component = self
            .component(&package.manifest.id, code)
            .map_err(|error| {
                refuse(&format!("is damaged: {}", error.root_cause())).help(REBUILD)
            })?;

        let shape = component.component_type();
        let mut imports = shape.imports(engine).map(|(name, _)| name);
        if let Some(outside) = imports.find(|name| !name.starts_with(PACKAGE)) {
            return Err(refuse(&format!("asks for `{outside}`, which mods can't have")).help(
                "mods have no files, clock or network: build for `wasm32-unknown-unknown`, not WASI",
            ));
        }
        let built_for = shape.exports(engine).find_map(|(name, _)| {
            let version = name.strip_prefix(PACKAGE)?.strip_prefix("guest@")?;
            version.parse::<ApiVersion>().ok()
        });
        let built_for = built_for.ok_or_else(|| {
            refuse("doesn't export `nightfalls:api/guest`")
                .help("in Rust, name your mod's type in `export_mod!`")
        })?;
        if !API.runs(built_for) {
            return Err(refuse(&format!(
                "was built for {built_for}, but this game has API {API}"
            ))
            .help(format!(
                "update Night Falls, or get a release of the mod for API {API}"
            )));
        }
        // Today's SDK exports today's version, whatever a mod's source uses of it.
        let declared = package.manifest.api;
        let uses_more = |(interface, functions, minor): &(&str, &[&str], u32)| {
            let prefix = format!("{PACKAGE}{interface}@");
            let mut imported = shape
                .imports(engine)
                .filter(|(name, _)| name.starts_with(&prefix));
            *minor > declared.minor
                && imported.any(|(_, item)| match item.ty {
                    ComponentItem::ComponentInstance(instance) if !functions.is_empty() => instance
                        .exports(engine)
                        .any(|(name, _)| functions.contains(&name)),
                    _ => true,
                })
        };
        if ADDITIONS.iter().any(uses_more) {
            let message =
                format!("this says API {declared}, but `{file}` was built for {built_for}");
            let help = format!("write `api: \"{built_for}\"`, since the code needs that API");
            return Err(package
                .manifest_source
                .top()
                .field("api")
                .error(message)
                .help(help));
        }

        let ready = (self.linker.instantiate_pre(&component))
            .and_then(GameModPre::new)
            .map_err(|error| refuse(&format!("doesn't fit API {API}: {error:#}")).help(REBUILD))?;
        let id = package.manifest.id.clone();
        Ok(Program {
            id,
            ready,
            script: None,
        })
    }
}

#[cfg(test)]
mod tests;
