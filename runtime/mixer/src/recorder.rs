//! The game's mix, into memory, a tick at a time.

use std::convert::Infallible;

use content::{Catalogue, Problems};
use forge::{Forge, RATE, Samples};
use kira::backend::{Backend, Renderer};
use sim::{Frame, Tick};

use crate::bank::Bank;
use crate::listener::Listener;
use crate::mixer::{Mixer, Volumes};

/// In place of a device.
struct MemoryBackend(Option<Renderer>);

impl Backend for MemoryBackend {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub struct Recorder {
    pub volumes: Volumes,
    pub samples: Samples,
    listener: Listener,
    mixer: Mixer<MemoryBackend>,
    bank: Bank,
}

impl Recorder {
    /// Whatever is wrong with the sounds is a warning.
    pub fn new(catalogue: &Catalogue, forge: &Forge, problems: &mut Problems) -> Self {
        let Ok(mixer) = Mixer::open();
        Self {
            volumes: Volumes::default(),
            samples: Samples {
                rate: RATE,
                frames: Vec::new(),
            },
            listener: Listener::default(),
            mixer,
            bank: Bank::of(catalogue, forge, problems),
        }
    }

    /// For another room's sounds.
    pub fn load(&mut self, catalogue: &Catalogue, forge: &Forge, problems: &mut Problems) {
        self.bank = Bank::of(catalogue, forge, problems);
    }

    /// The tick that begins with `frame`.
    pub fn record(&mut self, frame: &Frame, catalogue: &Catalogue) {
        self.mixer.play(
            &self.listener.listen(frame, catalogue),
            &self.bank,
            self.volumes,
        );
        let mut tick = [[0.0; 2]; (RATE / Tick::PER_SECOND) as usize];
        if let MemoryBackend(Some(renderer)) = self.mixer.manager.backend_mut() {
            renderer.on_start_processing();
            renderer.process(tick.as_flattened_mut(), 2);
        }
        self.samples.frames.extend(tick);
    }
}
