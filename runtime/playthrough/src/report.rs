//! The state of a run, as `run --json` prints it. Programs rely on these names: add, never change.

use std::collections::BTreeMap;
use std::fmt;

use content::Translator;
use serde::{Serialize, Serializer};
use sim::{Fault, Object, Outcome, Tick};

use crate::observation::transcript::RunView;
use crate::run::Playthrough;

#[derive(Debug, Serialize)]
pub struct Report {
    /// The id or the path of the room that the run is in.
    pub room: String,
    /// Of the whole run.
    pub ticks: Tick,
    pub hash: String,
    pub outcome: Outcome,
    pub players: Vec<ReportedPlayer>,
    /// All that is still in the world, scenery included and players aside.
    pub objects: Vec<ReportedObject>,
    /// What mods have published, by `mod:name`.
    pub values: BTreeMap<String, Rounded>,
    /// The story flags that are set, in order.
    pub flags: Vec<String>,
    pub toasts: Vec<ReportedToast>,
    pub faults: Vec<Fault>,
}

#[derive(Debug, Serialize)]
pub struct ReportedPlayer {
    pub at: [Rounded; 3],
    /// The way the body faces.
    pub yaw: Rounded,
    /// The way the camera faces.
    pub camera_yaw: Rounded,
    pub health: Rounded,
    pub effort: Rounded,
}

#[derive(Debug, Serialize)]
pub struct ReportedObject {
    pub id: String,
    pub kind: String,
    pub at: [Rounded; 3],
    /// `None` for scenery.
    pub health: Option<Rounded>,
}

#[derive(Debug, Serialize)]
pub struct ReportedToast {
    pub tick: Tick,
    pub text: String,
}

/// A number that is written with no decimals when it is whole.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Rounded(pub f64);

impl From<f32> for Rounded {
    /// To a thousandth, which hides an `f32`'s noise. Adding 0 turns -0 into 0.
    fn from(number: f32) -> Self {
        Self((f64::from(number) * 1000.0).round() / 1000.0 + 0.0)
    }
}

impl Serialize for Rounded {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 {
            serializer.serialize_i64(whole)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Report {
    pub fn of(playthrough: &mut Playthrough) -> Self {
        Self::translated(playthrough, &Translator::default())
    }

    /// The same, with its toasts in another language.
    pub fn translated(playthrough: &mut Playthrough, translator: &Translator) -> Self {
        let hash = playthrough.snapshot().hash();
        Self {
            room: playthrough.room(),
            ..Self::hashed(playthrough.scene(), hash, translator)
        }
    }

    /// For a guest, whose hash is of the world alone, since only the host has the mods' states.
    pub fn of_scene(scene: RunView) -> Self {
        Self::hashed(
            scene,
            format!("{:08x}", scene.world.digest()),
            &Translator::default(),
        )
    }

    fn hashed(
        RunView { world, heard, .. }: RunView,
        hash: String,
        translator: &Translator,
    ) -> Self {
        let at = |object: &Object| object.at.to_array().map(Rounded::from);
        let players = world.players.iter().filter_map(|player| {
            let body = world.object(player.body)?;
            let life = body.life.as_ref()?;
            Some(ReportedPlayer {
                at: at(body),
                yaw: body.yaw.into(),
                camera_yaw: player.input.gaze.yaw.into(),
                health: life.health.now.into(),
                effort: life.effort.now.into(),
            })
        });
        let others = world.objects.iter().filter(|o| !world.is_player(o.id));
        let objects = others.map(|object| ReportedObject {
            id: object.name.to_string(),
            kind: object.kind.id.to_string(),
            at: at(object),
            health: object.life.as_ref().map(|life| life.health.now.into()),
        });
        let values = world.mods.values.iter().flat_map(|(owner, values)| {
            (values.iter()).map(move |(name, &value)| (format!("{owner}:{name}"), Rounded(value)))
        });
        let toasts = heard.toasts.iter().map(|toast| ReportedToast {
            tick: toast.tick,
            text: translator.render(&toast.text),
        });
        Self {
            room: world.room_id.clone(),
            ticks: world.run_tick(),
            hash,
            outcome: world.outcome,
            players: players.collect(),
            objects: objects.collect(),
            values: values.collect(),
            flags: world.mechanisms.story.flags.iter().cloned().collect(),
            toasts: toasts.collect(),
            faults: world.mods.faults.clone(),
        }
    }
}

/// Minutes and seconds, to a tenth.
pub fn clock(seconds: f64) -> String {
    let tenths = (seconds * 10.0).round() as u64;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
