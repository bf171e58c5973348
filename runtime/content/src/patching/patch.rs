//! One entry of `patches.ron`, or the file of a kind that is `like` another.

use std::fmt;

use serde::Deserialize;

use crate::diagnostics::problem::{Problem, nearest};
use crate::diagnostics::text::Origin;
use crate::ids::{ModId, Referent};
use crate::syntax::source::ValueRef;
use crate::syntax::tree::Tree;

/// Something that a mod declares.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target {
    pub sort: Referent,
    /// `mod:name`, or an action's id.
    pub id: String,
}

impl Target {
    pub fn new(sort: Referent, id: impl AsRef<str>) -> Self {
        let id = id.as_ref().into();
        Self { sort, id }
    }

    /// `None` for an action, which is no one mod's.
    pub fn owner(&self) -> Option<ModId> {
        let (owner, _) = self.id.split_once(':')?;
        owner.parse().ok().filter(|_| self.sort != Referent::Action)
    }

    /// What follows the mod's id.
    pub fn name(&self) -> &str {
        self.id.split_once(':').map_or(&self.id, |(_, name)| name)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} `{}`", self.sort.word(), self.id)
    }
}

#[derive(Clone, Debug)]
pub struct Patch {
    pub by: ModId,
    pub target: Target,
    pub(crate) whole: Origin,
    /// Where it names its target.
    pub(crate) head: Origin,
    /// Its fields, less those below and the one that names its target. For a model, a clip, a
    /// texture or a sound, it is the `mod:name` of the replacement.
    pub(crate) body: Tree,
    /// Dotted paths.
    pub(crate) removals: Vec<(String, Origin)>,
    /// Dotted paths of lists, each with a list of what to add.
    pub(crate) extensions: Vec<(String, Tree)>,
    /// Whether it has only fields that API 1.0 had.
    pub(crate) is_of_api_1_0: bool,
}

const TARGETS: [Referent; 6] = [
    Referent::Kind,
    Referent::Material,
    Referent::Table,
    Referent::Room,
    Referent::Dialogue,
    Referent::Action,
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Replacement {
    replace: Replaced,
    with: String,
}

#[derive(Deserialize)]
enum Replaced {
    Model(String),
    Texture(String),
    Clip(String),
    Sound(String),
}

/// The mod that a patch is from.
#[derive(Clone, Copy)]
pub(crate) struct Author<'a> {
    pub id: &'a ModId,
    pub is_for_api_1_0: bool,
}

impl<'a> Author<'a> {
    /// The mod that a name with no `mod:` means in the patch at `spot`. In API 1.0 it is the
    /// target's, and this is `None`.
    pub fn namespace_in(self, spot: ValueRef) -> Option<&'a ModId> {
        (!self.is_for_api_1_0 || !is_of_api_1_0(spot)).then_some(self.id)
    }
}

fn is_of_api_1_0(spot: ValueRef) -> bool {
    let fields: &[&str] = match spot.get("like") {
        Some(_) => &["like", "name", "doc", "was", "size", "props"],
        None => &["kind", "props"],
    };
    let mut values = spot.get("props").into_iter().flat_map(ValueRef::items);
    spot.names().all(|name| fields.contains(&name)) && values.all(|value| value.items().len() == 0)
}

impl Patch {
    pub(crate) fn read(spot: ValueRef, author: Author) -> Result<Self, Problem> {
        if spot.get("replace").is_some() {
            return Self::read_replacement(spot, author.id);
        }
        let mut named = (TARGETS.into_iter()).filter(|sort| spot.get(sort.word()).is_some());
        let sort = named.next().ok_or_else(|| no_target(spot))?;
        if let Some(other) = named.next() {
            let message = format!("this patch is for a {} already", sort.word());
            let problem = spot.field(other.word()).key_error(message);
            return Err(problem.help("write one patch for each thing that it changes"));
        }
        if let Some(field) = ["was", "like", "id"]
            .into_iter()
            .find(|f| spot.get(f).is_some())
        {
            let problem = spot
                .field(field)
                .key_error(format!("a patch can't have `{field}`"));
            return Err(problem.help("remove it; a new kind goes in a file of `kinds`"));
        }
        Self::of(spot, sort, sort.word(), author)
    }

    /// `top` is a kind's file. The patch's target is the kind that it is like.
    pub(crate) fn read_variant(top: ValueRef, author: Author) -> Result<Self, Problem> {
        Self::of(top, Referent::Kind, "like", author)
    }

    /// `head` is the field that names its target.
    fn of(spot: ValueRef, sort: Referent, head: &str, author: Author) -> Result<Self, Problem> {
        let name: String = spot.field(head).read()?;
        let id = match sort {
            Referent::Action => name,
            _ => author.id.qualify(&name),
        };
        let mut body = Tree::of(spot, author.namespace_in(spot));
        body.take(head);
        let mut removals = Vec::new();
        if let Some(list) = spot.get("remove") {
            let paths: Vec<String> = list.read()?;
            removals.extend(paths.into_iter().zip(list.items().map(ValueRef::origin)));
            body.take("remove");
        }
        let mut extensions = Vec::new();
        if let Some(all) = body.take("extend") {
            let help = "write `extend: { \"dotted.path\": [more] }`";
            let misshapen = |tree: &Tree, what| tree.mark(Problem::error(what).help(help));
            let fields = all.fields().filter(|_| all.is_map());
            for (path, field) in fields.ok_or_else(|| misshapen(&all, "expected a map"))? {
                (field.value.list()).ok_or_else(|| misshapen(&field.value, "expected a list"))?;
                extensions.push((path.clone(), field.value.clone()));
            }
        }
        Ok(Self {
            by: author.id.clone(),
            target: Target { sort, id },
            whole: spot.origin(),
            head: spot.field(head).origin(),
            is_of_api_1_0: is_of_api_1_0(spot),
            body,
            removals,
            extensions,
        })
    }

    fn read_replacement(spot: ValueRef, by: &ModId) -> Result<Self, Problem> {
        let Replacement { replace, with } = spot.read()?;
        let (sort, name) = match replace {
            Replaced::Model(name) => (Referent::Model, name),
            Replaced::Texture(name) => (Referent::Texture, name),
            Replaced::Clip(name) => (Referent::Clip, name),
            Replaced::Sound(name) => (Referent::Sound, name),
        };
        Ok(Self {
            by: by.clone(),
            target: Target::new(sort, by.qualify(&name)),
            whole: spot.origin(),
            head: spot.field("replace").item(0).origin(),
            body: Tree::of(spot.field("with"), Some(by)).with_string(&by.qualify(&with)),
            removals: Vec::new(),
            extensions: Vec::new(),
            is_of_api_1_0: false,
        })
    }

    /// The `mod:name` of what stands in for its target, if that is what it gives.
    pub fn replacement(&self) -> Option<String> {
        self.body.string()
    }
}

fn no_target(spot: ValueRef) -> Problem {
    let words: Vec<_> = TARGETS
        .iter()
        .map(|sort| sort.word())
        .chain(["replace"])
        .collect();
    let slip = spot
        .names()
        .find_map(|name| Some((name, nearest(name, &words)?)));
    match slip {
        Some((name, meant)) => (spot.field(name).key_error(format!("unknown field `{name}`")))
            .help(format!("did you mean `{meant}`?")),
        None => spot.error("this patch doesn't say what it changes").help(
            "begin it with `kind`, `material`, `table`, `room`, `dialogue`, `action` or `replace`, as in `(kind: \"mod:name\", ...)`",
        ),
    }
}
