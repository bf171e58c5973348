//! What a script mod has that a built one doesn't: its sources, images of its memory, and tracebacks.

use std::sync::Arc;

use content::brief;
use sim::{Image, ModError};
use wasmtime::component::Instance;
use wasmtime::{Result, Store, WasmCoreDump};

use super::interpreter::Interpreter;
use super::sources::Sources;
use crate::host::Host;

const TRACEBACK_CHARACTERS: usize = 400;

#[derive(Clone)]
pub(crate) struct Script {
    interpreter: Arc<Interpreter>,
    sources: Arc<Sources>,
    /// What an image must have to fit.
    key: [u8; 32],
    /// The last that this copy gave or was given.
    image: Option<Image>,
}

impl Script {
    pub fn new(interpreter: Arc<Interpreter>, sources: Sources) -> Self {
        let key = blake3::keyed_hash(interpreter.hash.as_bytes(), sources.hash.as_bytes());
        Self {
            interpreter,
            sources: sources.into(),
            key: key.into(),
            image: None,
        }
    }

    pub fn fits(&self, image: &Image) -> bool {
        image.key == self.key
    }

    /// With no `image`, none of the script has run yet.
    pub fn instantiate(
        &mut self,
        mut host: Host,
        image: Option<&Image>,
    ) -> Result<(Store<Host>, Instance)> {
        host.sources = Some(self.sources.clone());
        self.image = image.cloned();
        self.interpreter
            .restore(host, image.map(Image::memory).as_deref())
    }

    pub fn image(&mut self, store: &mut Store<Host>, instance: Instance) -> Result<Image> {
        let memory = Interpreter::memory_of(store, instance)?;
        let image = match &self.image {
            Some(earlier) => earlier.followed_by(memory),
            None => Image::whole(self.key, &memory),
        };
        Ok(self.image.insert(image).clone())
    }

    /// Adds to the `cause` of a trap where the script was. A store that has trapped can't be called again, so another
    /// instance reads that from a copy of its memory.
    pub fn locate(
        &self,
        cause: ModError,
        error: &wasmtime::Error,
        store: &Store<Host>,
    ) -> ModError {
        let memory = error
            .downcast_ref::<WasmCoreDump>()
            .and_then(|dump| dump.memories().first());
        match memory.and_then(|memory| self.interpreter.traceback(memory.data(store))) {
            Some(places) => ModError(format!(
                "{cause} ({})",
                brief(&places, TRACEBACK_CHARACTERS)
            )),
            None => cause,
        }
    }
}
