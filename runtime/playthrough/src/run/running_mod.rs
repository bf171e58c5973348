//! One mod's code in a run. It notes the call in which the code fails, and in a replay it fails
//! again there: fuel and stack depth can differ after a restore, so a fault may not come by itself.

use std::collections::BTreeSet;
use std::sync::Arc;

use content::ModId;
use sim::{Call, CommandBuffer, Image, Mod, ModError, ModMetrics, World};

pub(crate) struct RunningMod {
    code: Box<dyn Mod>,
    pub failed_in: Option<Call>,
    /// The next such call is to fail.
    pub doom: Option<(Call, ModError)>,
}

impl From<Box<dyn Mod>> for RunningMod {
    fn from(code: Box<dyn Mod>) -> Self {
        Self {
            code,
            failed_in: None,
            doom: None,
        }
    }
}

impl AsMut<dyn Mod> for RunningMod {
    fn as_mut(&mut self) -> &mut (dyn Mod + 'static) {
        self
    }
}

impl Mod for RunningMod {
    fn id(&self) -> &ModId {
        self.code.id()
    }

    fn call(&mut self, call: Call, world: &Arc<World>) -> Result<CommandBuffer, ModError> {
        // It runs even if it is doomed, for its last words in the log.
        let answer = self.code.call(call, world);
        let doom = self.doom.take_if(|(when, _)| *when == call);
        let answer = doom.map_or(answer, |(_, stop)| Err(stop));
        self.failed_in = answer.is_err().then_some(call);
        answer
    }

    fn save(&mut self) -> Result<Vec<u8>, ModError> {
        self.code.save()
    }

    fn load(&mut self, state: &[u8], saved_by: Option<&str>) -> Result<(), ModError> {
        (self.failed_in, self.doom) = (None, None);
        self.code.load(state, saved_by)
    }

    fn image(&mut self) -> Result<Option<Image>, ModError> {
        self.code.image()
    }

    fn restore(&mut self, image: &Image) -> bool {
        (self.failed_in, self.doom) = (None, None);
        self.code.restore(image)
    }

    fn take_storage_reads(&mut self) -> BTreeSet<String> {
        self.code.take_storage_reads()
    }

    fn take_metrics(&mut self) -> ModMetrics {
        self.code.take_metrics()
    }
}
