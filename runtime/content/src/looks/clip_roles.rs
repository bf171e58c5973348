//! Which of a character's animations is for what, by the names that artists usually give them.

use super::skeleton::words_in;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClipRole {
    Idle,
    Walk,
    Run,
    Attack,
    Hit,
    Death,
    Jump,
    Guard,
    Dodge,
}

/// Words that say nothing against an animation.
const NEUTRAL: &[&str] = &[
    "a", "h", "loop", "cycle", "forward", "fwd", "sword", "anim", "get",
];
/// Words that make it something else than a plain one of its sort.
const SPECIAL: &[&str] = &[
    "pose",
    "back",
    "backward",
    "backwards",
    "strafe",
    "sit",
    "sitting",
    "lie",
    "lying",
    "crouch",
    "crouching",
    "swim",
    "swimming",
    "climb",
    "ranged",
    "start",
    "stop",
    "land",
    "turn",
    "up",
];

impl ClipRole {
    pub const ALL: [Self; 9] = [
        Self::Idle,
        Self::Walk,
        Self::Run,
        Self::Attack,
        Self::Hit,
        Self::Death,
        Self::Jump,
        Self::Guard,
        Self::Dodge,
    ];

    /// What the manual calls it.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    fn words(self) -> &'static [&'static str] {
        match self {
            Self::Idle => &["idle", "idling", "stand", "standing", "breathing", "survey"],
            Self::Walk => &["walk", "walking"],
            Self::Run => &["run", "running", "jog", "jogging", "sprint", "gallop"],
            Self::Attack => &[
                "attack",
                "attacking",
                "melee",
                "slash",
                "swing",
                "chop",
                "slice",
                "stab",
                "strike",
                "punch",
                "punching",
                "bite",
                "kick",
                "headbutt",
            ],
            Self::Hit => &[
                "hit", "hurt", "damage", "damaged", "impact", "flinch", "react", "reaction",
                "gethit", "hitreact",
            ],
            Self::Death => &["death", "die", "dying", "dead", "defeat"],
            Self::Jump => &["jump", "jumping", "fall", "falling"],
            Self::Guard => &["guard", "blocking", "block", "defend"],
            Self::Dodge => &["dodge", "roll", "evade"],
        }
    }

    /// The place among `names` of the first that fits it best, if any does.
    pub fn best_of<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Option<usize> {
        let misfits = names.into_iter().enumerate();
        let misfits = misfits.filter_map(|(place, name)| Some((self.misfit(name)?, place)));
        misfits.min().map(|(_, place)| place)
    }

    /// How much more `name` says than that it is for this. `None` if it isn't for this.
    fn misfit(self, name: &str) -> Option<u32> {
        // Blender puts its armature's name in front.
        let words = words_in(name.rsplit('|').next().unwrap_or(name));
        let is_among = |known: &[&str], word: &String| known.contains(&word.as_str());
        let mut misfit = 0;
        for word in words.iter().filter(|word| !is_among(self.words(), word)) {
            let role = Self::ALL
                .into_iter()
                .find(|role| is_among(role.words(), word));
            misfit += match (self, role) {
                _ if is_among(SPECIAL, word) => return None,
                // These two stand at their beginning, so a loop suits them best.
                (Self::Jump | Self::Guard, Some(Self::Idle)) => {
                    return self.names(&words).then_some(0);
                }
                (Self::Attack | Self::Death, Some(_)) | (_, Some(Self::Idle)) => 4,
                (_, Some(_)) => return None,
                (_, None) => 2 * u32::from(!is_among(NEUTRAL, word)),
            };
        }
        let is_a_loop = |word: &String| is_among(&["fall", "falling", "blocking"], word);
        self.names(&words)
            .then(|| misfit + u32::from(!words.iter().any(is_a_loop)))
    }

    fn names(self, words: &[String]) -> bool {
        (words.iter()).any(|word| self.words().contains(&word.as_str()))
    }
}
