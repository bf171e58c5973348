//! The places in a room's or a mod's files that name a kind, a model, a sound or the like. They
//! are found by their fields, so prose that looks like a name is never taken for one.

use std::ops::Range;

use super::Catalogue;
use crate::ids::{KindId, ModId};
use crate::kinds::kind::Kind;
use crate::mods::files::{
    CLIPS, DIALOGUE, KINDS, MATERIALS_FILE, MODELS, PATCHES_FILE, ROOMS, SETTINGS_FILE, SOUNDS,
    TABLES, TEXTURES,
};
use crate::mods::package::Package;
use crate::syntax::source::{Source, ValueRef};
use crate::values::property;
use crate::values::property::{Form, Property};

/// The sorts of thing that a file can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Referent {
    Kind,
    Material,
    Model,
    Clip,
    Texture,
    Sound,
    Dialogue,
    Table,
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub referent: Referent,
    pub owner: ModId,
    pub name: String,
    /// Whether the file writes it as `mod:name`, and not by its name alone.
    pub is_qualified: bool,
    /// The string's bytes in the file's text, quotes included.
    pub span: Range<usize>,
}

/// Each is a path from the top of a file. `*` is every item, `name+` is every item of that list
/// and of the lists of that name inside it, and `Name(` is the first value of that variant.
type Fields = &'static [(&'static str, Referent)];

const IN_A_KIND: Fields = &[
    ("like", Referent::Kind),
    ("start", Referent::Kind),
    ("solids * shape Model(", Referent::Model),
    ("body moves * motion", Referent::Clip),
    ("body moves * shots * kind", Referent::Kind),
    ("look parts+ shape Model(", Referent::Model),
    ("look parts+ material", Referent::Material),
    ("look clips * motion", Referent::Clip),
    ("look bursts * material", Referent::Material),
    ("sounds * play", Referent::Sound),
    ("zone bed", Referent::Sound),
    ("zone music", Referent::Sound),
    ("terrain ground", Referent::Material),
    ("terrain cliff", Referent::Material),
    ("terrain path", Referent::Material),
    ("switch says", Referent::Dialogue),
];
const IN_A_ROOM: Fields = &[
    ("sound bed", Referent::Sound),
    ("sound music", Referent::Sound),
];
const IN_MATERIALS: Fields = &[("* texture", Referent::Texture)];
const IN_A_MODEL: Fields = &[
    ("parts+ material", Referent::Material),
    ("parts+ shape Model(", Referent::Model),
    ("parts+ shape Use(", Referent::Model),
];
const IN_A_SOUND: Fields = &[
    ("layers * source Sound(", Referent::Sound),
    ("layers * source Takes( *", Referent::Sound),
];
const IN_A_TABLE: Fields = &[
    ("columns * Row(", Referent::Table),
    ("columns * Choice(", Referent::Kind),
    ("columns * Amounts(", Referent::Kind),
];

impl Catalogue {
    /// All that `source` names, where it is the file at `path` within the mod `owner`.
    pub fn references(&self, owner: &ModId, path: &str, source: &Source) -> Vec<Reference> {
        let (top, mut search) = (source.top(), Search(Vec::new()));
        let (folder, file) = path.split_once('/').unwrap_or((path, ""));
        match folder {
            MATERIALS_FILE => search.fields(top, IN_MATERIALS, owner),
            PATCHES_FILE => search.objects(top.items(), self, owner),
            SETTINGS_FILE => search.settings(top, owner),
            _ if folder == MODELS.0 => search.fields(top, IN_A_MODEL, owner),
            _ if folder == SOUNDS.0 => search.fields(top, IN_A_SOUND, owner),
            _ if folder == TABLES.0 => search.table(top, owner),
            _ if folder == ROOMS.0 => {
                search.fields(top, IN_A_ROOM, owner);
                let objects = [at(top, "objects *"), at(top, "prefabs * *")].concat();
                search.objects(objects, self, owner);
            }
            _ if folder == KINDS.0 => {
                search.fields(top, IN_A_KIND, owner);
                let id = KindId::new(owner, file.trim_end_matches(".ron"));
                if let Some(kind) = self.kind(&id) {
                    search.properties(top, kind);
                }
            }
            _ => {}
        }
        search.0
    }
}

impl Package {
    /// The paths of the files that make up what it calls `name`.
    pub fn files_of(&self, referent: Referent, name: &str) -> Vec<&str> {
        let (folders, name) = match referent {
            Referent::Kind => (&[KINDS][..], self.kind_now(name)),
            Referent::Model => (&[MODELS][..], name),
            // `fox/Run` is an animation in the file `fox`.
            Referent::Clip => (&[CLIPS, MODELS][..], name.split('/').next().unwrap_or(name)),
            Referent::Texture => (&[TEXTURES][..], name),
            Referent::Sound => (&[SOUNDS][..], name),
            Referent::Dialogue => (&[DIALOGUE][..], name),
            Referent::Table => (&[TABLES][..], name),
            Referent::Material => return Vec::new(),
        };
        let paths = folders.iter().flat_map(|(folder, endings)| {
            (endings.iter()).map(move |ending| format!("{folder}/{name}.{ending}"))
        });
        paths
            .filter_map(|path| Some(self.files.files.get_key_value(&path)?.0.as_str()))
            .collect()
    }
}

/// The values at a path, which is written as in [`Fields`].
fn at<'a>(top: ValueRef<'a>, path: &str) -> Vec<ValueRef<'a>> {
    let mut spots = vec![top];
    for step in path.split(' ') {
        spots = spots
            .into_iter()
            .flat_map(|spot| one_step(spot, step))
            .collect();
    }
    spots
}

fn one_step<'a>(spot: ValueRef<'a>, step: &str) -> Vec<ValueRef<'a>> {
    if step == "*" {
        spot.items().collect()
    } else if let Some(list) = step.strip_suffix('+') {
        let items = spot.get(list).into_iter().flat_map(ValueRef::items);
        items
            .flat_map(|item| [item].into_iter().chain(one_step(item, step)))
            .collect()
    } else if let Some(variant) = step.strip_suffix('(') {
        let name = spot.written().split(|c: char| !c.is_alphanumeric()).next();
        Vec::from_iter(spot.items().next().filter(|_| name == Some(variant)))
    } else {
        Vec::from_iter(spot.get(step))
    }
}

fn referent_of(form: &Form) -> Option<Referent> {
    match form {
        Form::Kind => Some(Referent::Kind),
        Form::Sound => Some(Referent::Sound),
        Form::Dialogue => Some(Referent::Dialogue),
        _ => None,
    }
}

impl Kind {
    /// What the values of a property name: by its type, or by the field that follows it.
    fn referent_of(&self, name: &str) -> Option<Referent> {
        let (name, property) = property::find(&self.props, name)?;
        let name = Some(name.as_str());
        let of_zone = self.zone.iter().flat_map(|zone| [&zone.bed, &zone.music]);
        let mut sounds = self.sounds.iter().map(|voice| &voice.play).chain(of_zone);
        if sounds.any(|sound| sound.followed() == name) {
            Some(Referent::Sound)
        } else if self.switch.iter().any(|own| own.says.followed() == name) {
            Some(Referent::Dialogue)
        } else if self.start.iter().any(|player| player.followed() == name) {
            Some(Referent::Kind)
        } else {
            referent_of(&property.form)
        }
    }
}

struct Search(Vec<Reference>);

impl Search {
    /// A name with no `mod:` is `owner`'s. Empty text and `$property` name nothing.
    fn add(&mut self, spot: ValueRef, referent: Referent, owner: &ModId) {
        let text = spot.read::<String>().unwrap_or_default();
        let id = owner.qualify(&text);
        if let Some((owner, name)) = id.split_once(':')
            && let Ok(owner) = owner.parse()
            && !name.is_empty()
            && !name.starts_with('$')
        {
            self.0.push(Reference {
                referent,
                owner,
                name: name.into(),
                is_qualified: text.contains(':'),
                span: spot.span(),
            });
        }
    }

    fn fields(&mut self, top: ValueRef, fields: Fields, owner: &ModId) {
        for (path, referent) in fields {
            for spot in at(top, path) {
                self.add(spot, *referent, owner);
            }
        }
    }

    /// Each has a `kind`, and perhaps `props` for it.
    fn objects<'a>(
        &mut self,
        objects: impl IntoIterator<Item = ValueRef<'a>>,
        catalogue: &Catalogue,
        owner: &ModId,
    ) {
        for object in objects {
            self.fields(object, &[("kind", Referent::Kind)], owner);
            let id = object.get("kind").and_then(|id| id.read().ok());
            if let Some(kind) = id.and_then(|id| catalogue.kind(&id)) {
                self.properties(object, kind);
            }
        }
    }

    /// Finds the references in the `props` of `holder`, each a bare value or a declaration.
    fn properties(&mut self, holder: ValueRef, kind: &Kind) {
        let Some(props) = holder.get("props") else {
            return;
        };
        for name in props.names() {
            if let Some(referent) = kind.referent_of(name) {
                let given = props.field(name);
                let choices = at(given, "type Choice( *");
                for spot in choices.into_iter().chain([given.field("default")]) {
                    self.add(spot, referent, &kind.look_owner);
                }
            }
        }
    }

    fn settings(&mut self, top: ValueRef, owner: &ModId) {
        for setting in top.items() {
            let declared = setting.read::<Property>().ok();
            if let Some(referent) = declared.and_then(|declared| referent_of(&declared.form)) {
                self.add(setting.field("default"), referent, owner);
            }
        }
    }

    fn table(&mut self, top: ValueRef, owner: &ModId) {
        self.fields(top, IN_A_TABLE, owner);
        let (columns, rows) = (top.field("columns"), at(top, "rows *"));
        for name in columns.names() {
            let form = columns.field(name).read::<Form>().ok();
            if let Some(referent) = form.as_ref().and_then(referent_of) {
                for cell in rows.iter().filter_map(|row| row.get(name)) {
                    self.add(cell, referent, owner);
                }
            }
        }
    }
}
