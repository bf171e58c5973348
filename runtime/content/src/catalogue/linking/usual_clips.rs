//! Giving a look the clips that it lacks, from a character's own animations.

use super::Linker;
use crate::ids::ModId;
use crate::kinds::body::Body;
use crate::kinds::kind::Kind;
use crate::looks::clip::{Clip, Plays};
use crate::looks::clip_roles::ClipRole;
use crate::looks::look::Look;
use crate::values::binding::PropertyBinding;
use crate::values::quantity::{Amount, Length, Seconds};

/// For each metre of a body's height: its walk and its run in metres a second, and its stride.
const WALK: f32 = 0.8;
const RUN: f32 = 1.8;
const STRIDE: f32 = 1.15;

/// What `motion` calls each animation, and the name that tells its role.
struct Animations(Vec<(String, String)>);

impl Animations {
    fn best_for(&self, role: ClipRole) -> Option<&String> {
        let place = role.best_of(self.0.iter().map(|(_, name)| name.as_str()))?;
        Some(&self.0[place].0)
    }
}

impl Linker<'_> {
    pub(super) fn add_usual_clips(&mut self, kind: &mut Kind) {
        let files =
            (kind.look.clips_from.clone()).unwrap_or_else(|| self.animated_models(&kind.look));
        let mut all = Animations(Vec::new());
        for file in &files {
            let Some(own) = self.animations(file).map(Animations) else {
                continue;
            };
            let is_unused = ClipRole::ALL
                .iter()
                .all(|role| own.best_for(*role).is_none());
            if let Some(top) = self
                .top
                .filter(|_| is_unused && kind.look.clips_from.is_some())
            {
                let problem = super::spot_of(top, file).warning(format!(
                    "no animation of `{file}` has a name that tells its role"
                ));
                self.problems.push(problem.help("put a word such as `idle` or `walk` in its file's name, or give a clip its `motion`"));
            }
            all.0.extend(own.0);
        }
        let has = |look: &Look, role| {
            (look.clips.values()).any(|clip| clip.motion.is_some() && role_of(&clip.plays, role))
        };
        let roles = ClipRole::ALL.into_iter();
        let roles = roles.filter(|role| kind.body.is_some() || *role == ClipRole::Idle);
        let lacking: Vec<_> = roles.filter(|role| !has(&kind.look, *role)).collect();
        let height = kind.body.as_ref().map_or(1.0, |body| body.height.0);
        for role in lacking {
            let Some(name) = all.best_for(role) else {
                continue;
            };
            let Some(motion) = self.motion(name) else {
                continue;
            };
            let gait = |speed: f32| Plays::Walking(PropertyBinding::Fixed(Amount(speed * height)));
            let plays = match role {
                ClipRole::Idle => Plays::Always(Seconds(motion.seconds)),
                ClipRole::Walk => gait(WALK),
                ClipRole::Run => gait(RUN),
                ClipRole::Hit => Plays::Struck(Seconds(motion.seconds)),
                ClipRole::Death => Plays::Dead(Seconds(motion.seconds)),
                ClipRole::Jump => Plays::Airborne,
                ClipRole::Guard => Plays::Guarding,
                ClipRole::Attack | ClipRole::Dodge => continue,
            };
            let has_stride =
                (self.top).is_some_and(|top| top.field("look").get("stride").is_some());
            if matches!(plays, Plays::Walking(_)) && !has_stride {
                kind.look.stride = Length(STRIDE * height);
            }
            add(&mut kind.look, role.name(), plays, name);
        }
        if let Some(body) = &kind.body {
            add_for_moves(&mut kind.look, body, &all);
        }
    }

    /// The ids of those of its models that have animations. In API 1.0 a model plays only what it is told to.
    fn animated_models(&self, look: &Look) -> Vec<String> {
        let models = look.all_parts().into_iter().flat_map(|part| &part.fitting);
        let moving = models.filter(|fitting| !fitting.model.skeleton.bones.is_empty());
        let ids = moving.filter_map(|fitting| {
            let id = fitting.id.split(' ').next()?;
            let (owner, name) = id.split_once(':')?;
            let owner: ModId = owner.parse().ok()?;
            let has_some = self.forged.get(&owner)?.model_animations.contains_key(name);
            (has_some && self.is_past_api_1_0(&owner)).then(|| id.to_owned())
        });
        ids.take(1).collect()
    }
}

/// Whether a clip that `plays` so does the work of `role`.
fn role_of(plays: &Plays, role: ClipRole) -> bool {
    matches!(
        (plays, role),
        (Plays::Always(_), ClipRole::Idle)
            | (Plays::Walking(_), ClipRole::Walk | ClipRole::Run)
            | (Plays::Struck(_), ClipRole::Hit)
            | (Plays::Dead(_), ClipRole::Death)
            | (Plays::Airborne, ClipRole::Jump)
            | (Plays::Guarding, ClipRole::Guard)
    )
}

fn add_for_moves(look: &mut Look, body: &Body, all: &Animations) {
    for (name, action) in &body.moves {
        let is_during =
            |clip: &Clip| matches!(&clip.plays, Plays::During(during) if during == name);
        let role = if look
            .clips
            .values()
            .any(|clip| is_during(clip) && clip.motion.is_some())
        {
            continue;
        } else if action.is_attack() {
            ClipRole::Attack
        } else if body.reactions.all().any(|reaction| reaction == name) {
            ClipRole::Hit
        } else if action.invulnerable.is_some()
            || ClipRole::Dodge.best_of([name.as_str()]).is_some()
        {
            ClipRole::Dodge
        } else {
            continue;
        };
        if let Some(motion) = all.best_for(role) {
            add(look, name, Plays::During(name.clone()), motion);
        }
    }
}

fn add(look: &mut Look, name: &str, plays: Plays, motion: &str) {
    let mut name = name.to_owned();
    while look.clips.contains_key(&name) {
        name += "-motion";
    }
    let motion = Some(motion.into());
    look.clips.insert(
        name,
        Clip {
            motion,
            ..Clip::playing(plays)
        },
    );
}
