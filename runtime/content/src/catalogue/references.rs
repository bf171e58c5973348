//! The places in a room's or a mod's files that name a kind, a model, a sound or the like. They
//! are found by their fields, so prose that looks like a name is never taken for one.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use super::Catalogue;
use crate::diagnostics::text::Origin;
use crate::ids::{KindId, ModId, Referent};
use crate::kinds::kind::Kind;
use crate::mods::asset::Asset;
use crate::mods::files::{
    DIALOGUE, GENERATORS_FILE, KINDS, MANIFEST_FILE, MATERIALS_FILE, MODELS, PATCHES_FILE,
    PREFABS_FILE, ROOMS, SETTINGS_FILE, SOUNDS, TABLES,
};
use crate::mods::package::Package;
use crate::patching::patch::Target;
use crate::syntax::source::{Source, ValueRef};
use crate::values::property::{Form, Property};

#[derive(Clone, Debug)]
pub struct Reference {
    pub referent: Referent,
    pub owner: ModId,
    pub name: String,
    /// Whether the file writes it as `mod:name`, and not by its name alone.
    pub is_qualified: bool,
    /// The string's bytes in the file's text, quotes included.
    pub span: Range<usize>,
    pub(crate) origin: Origin,
}

/// Each is a path from the top of a file. `*` is every item, `name+` is every item of that list
/// and of the lists of that name inside it, and `Name(` is the first value of that variant.
pub(super) type Fields = &'static [(&'static str, Referent)];

const IN_A_KIND: Fields = &[
    ("like", Referent::Kind),
    ("start", Referent::Kind),
    ("solids * shape Model(", Referent::Model),
    ("body moves * motion", Referent::Clip),
    ("body moves * shots * kind", Referent::Kind),
    ("death drops", Referent::Kind),
    ("spawner kind", Referent::Kind),
    ("look parts+ shape Model(", Referent::Model),
    ("look parts+ material", Referent::Material),
    ("look clips * motion", Referent::Clip),
    ("look clips_from *", Referent::Clip),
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
const IN_A_MATERIAL: Fields = &[("texture", Referent::Texture)];
/// Besides those of its target's own file.
const IN_A_PATCH: Fields = &[
    ("kind", Referent::Kind),
    ("material", Referent::Material),
    ("table", Referent::Table),
    ("room", Referent::Room),
    ("dialogue", Referent::Dialogue),
];
const REPLACEABLE: Fields = &[
    ("replace Model(", Referent::Model),
    ("replace Clip(", Referent::Clip),
    ("replace Texture(", Referent::Texture),
    ("replace Sound(", Referent::Sound),
];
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
        let (top, mut search) = (source.top(), Search::new(self));
        let (folder, file) = path.split_once('/').unwrap_or((path, ""));
        match folder {
            MATERIALS_FILE => search.fields(top, &[("* texture", Referent::Texture)], owner),
            MANIFEST_FILE => search.fields(top, &[("first_room", Referent::Room)], owner),
            PATCHES_FILE => {
                for patch in top.items() {
                    search.patch(patch, owner);
                }
            }
            SETTINGS_FILE => search.settings(top, owner),
            PREFABS_FILE => search.room(top, owner),
            GENERATORS_FILE => {
                for options in at(top, "* options") {
                    search.settings(options, owner);
                }
            }
            _ if folder == MODELS.0 => search.fields(top, IN_A_MODEL, owner),
            _ if folder == SOUNDS.0 => search.fields(top, IN_A_SOUND, owner),
            _ if folder == TABLES.0 => search.table(top, top, owner),
            _ if folder == ROOMS.0 => search.room(top, owner),
            _ if folder == KINDS.0 && top.get("like").is_some() => {
                search.changed_kind(top, &owner.qualify(file.trim_end_matches(".ron")), owner);
            }
            _ if folder == KINDS.0 => search.kind(top, owner),
            _ => {}
        }
        search.found
    }

    /// All that is named by `top`, the whole text of something of this sort that `author` wrote.
    pub(super) fn references_in(
        &self,
        sort: Referent,
        author: &ModId,
        top: ValueRef,
    ) -> Vec<Reference> {
        let mut search = Search::new(self);
        match sort {
            Referent::Kind => search.kind(top, author),
            Referent::Material => search.fields(top, IN_A_MATERIAL, author),
            Referent::Table => search.table(top, top, author),
            Referent::Room => search.room(top, author),
            _ => {}
        }
        search.found
    }
}

impl Package {
    /// The paths of the files that make up what it calls `name`.
    pub fn files_of<'a>(&'a self, referent: Referent, name: &str) -> Vec<&'a str> {
        let art = |folders: &[&'a BTreeMap<String, Asset>], name: &str| {
            let files = folders.iter().filter_map(|folder| folder.get(name));
            files.flat_map(Asset::keys).collect()
        };
        let ((folder, _), name) = match referent {
            Referent::Kind
                if self
                    .model_kinds
                    .contains_key(&KindId::new(&self.manifest.id, name)) =>
            {
                return art(&[&self.models], name);
            }
            Referent::Model => return art(&[&self.models], name),
            // `fox/Run` is an animation in the file `fox`.
            Referent::Clip => {
                let file = name.split('/').next().unwrap_or(name);
                return art(&[&self.clips, &self.models], file);
            }
            Referent::Texture => return art(&[&self.textures], name),
            Referent::Sound => return art(&[&self.sounds], name),
            Referent::Material | Referent::Action => return Vec::new(),
            Referent::Kind => (KINDS, self.kind_now(name)),
            Referent::Dialogue => (DIALOGUE, name),
            Referent::Table => (TABLES, name),
            Referent::Room => (ROOMS, name),
        };
        let found = (self.files.files).get_key_value(&format!("{folder}/{name}.ron"));
        Vec::from_iter(found.map(|(path, _)| path.as_str()))
    }
}

/// The values at a path, which is written as in [`Fields`].
pub(super) fn at<'a>(top: ValueRef<'a>, path: &str) -> Vec<ValueRef<'a>> {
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
        Form::Kind | Form::KindOrNone => Some(Referent::Kind),
        Form::Material => Some(Referent::Material),
        Form::Sound => Some(Referent::Sound),
        Form::Dialogue => Some(Referent::Dialogue),
        _ => None,
    }
}

/// What the values of each property name, in the kind whose text is `top`: by the property's type,
/// or by a field that follows it. Each is there by its old names too.
fn property_referents(top: ValueRef) -> BTreeMap<String, Referent> {
    let mut referents = BTreeMap::new();
    let Some(props) = top.get("props") else {
        return referents;
    };
    for name in props.names() {
        let form = props
            .field(name)
            .get("type")
            .and_then(|form| form.read().ok());
        referents.extend(
            form.as_ref()
                .and_then(referent_of)
                .map(|referent| (name.into(), referent)),
        );
    }
    for (path, referent) in IN_A_KIND {
        let written = at(top, path)
            .into_iter()
            .filter_map(|spot| spot.read::<String>().ok());
        referents
            .extend(written.filter_map(|text| Some((text.strip_prefix('$')?.into(), *referent))));
    }
    for (name, referent) in referents.clone() {
        let olds = props
            .field(&name)
            .get("was")
            .and_then(|olds| olds.read::<Vec<String>>().ok());
        referents.extend(
            olds.into_iter()
                .flatten()
                .filter(|old| props.get(old).is_none())
                .map(|old| (old, referent)),
        );
    }
    referents
}

struct Search<'a> {
    catalogue: &'a Catalogue,
    found: Vec<Reference>,
    /// Of the kinds that have been met.
    referents: BTreeMap<KindId, Rc<BTreeMap<String, Referent>>>,
}

impl<'a> Search<'a> {
    fn new(catalogue: &'a Catalogue) -> Self {
        Self {
            catalogue,
            found: Vec::new(),
            referents: BTreeMap::new(),
        }
    }

    /// A name with no `mod:` is `owner`'s, unless it came from a patch. Empty text and `$property` name nothing.
    fn add(&mut self, spot: ValueRef, referent: Referent, owner: &ModId) {
        let (text, origin) = (spot.read::<String>().unwrap_or_default(), spot.origin());
        let id = origin.namespace.as_ref().unwrap_or(owner).qualify(&text);
        if let Some((owner, name)) = id.split_once(':')
            && let Ok(owner) = owner.parse()
            && !name.is_empty()
            && !name.starts_with('$')
        {
            self.found.push(Reference {
                referent,
                owner,
                name: name.into(),
                is_qualified: text.contains(':'),
                span: spot.span(),
                origin,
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

    fn kind(&mut self, top: ValueRef, owner: &ModId) {
        self.fields(top, IN_A_KIND, owner);
        self.properties(top, &property_referents(top), owner);
    }

    /// `spot` is a patch of `owner`'s, or a file with `like`, and it makes the kind `id`.
    fn changed_kind(&mut self, spot: ValueRef, id: &str, owner: &ModId) {
        self.fields(spot, IN_A_KIND, owner);
        let author = self
            .catalogue
            .mods
            .get(owner)
            .map(|package| package.manifest.author());
        if let Some((kind, referents)) = self.referents_of(id) {
            let namespace = author.map_or(Some(owner), |author| author.namespace_in(spot));
            self.properties(spot, &referents, namespace.unwrap_or(&kind.author));
        }
    }

    fn referents_of(&mut self, id: &str) -> Option<(&'a Kind, Rc<BTreeMap<String, Referent>>)> {
        let kind = self.catalogue.kind(&id.parse().ok()?)?;
        let source = self
            .catalogue
            .sources
            .get(&Target::new(Referent::Kind, &kind.id))?;
        let known = self.referents.entry(kind.id.clone());
        Some((
            kind,
            known
                .or_insert_with(|| property_referents(source.top()).into())
                .clone(),
        ))
    }

    fn room(&mut self, top: ValueRef, owner: &ModId) {
        self.fields(top, IN_A_ROOM, owner);
        for object in [at(top, "objects *"), at(top, "prefabs * *")].concat() {
            let Some(spot) = object.get("kind") else {
                continue;
            };
            self.add(spot, Referent::Kind, owner);
            let name = spot.read::<String>().unwrap_or_default();
            let id = spot
                .origin()
                .namespace
                .as_ref()
                .unwrap_or(owner)
                .qualify(&name);
            if let Some((kind, referents)) = self.referents_of(&id) {
                self.properties(object, &referents, &kind.author);
            }
        }
    }

    fn patch(&mut self, spot: ValueRef, owner: &ModId) {
        self.fields(spot, IN_A_PATCH, owner);
        for (path, referent) in REPLACEABLE {
            for replaced in at(spot, path) {
                self.add(replaced, *referent, owner);
                self.add(spot.field("with"), *referent, owner);
            }
        }
        let target = |word| Some(owner.qualify(&spot.get(word)?.read::<String>().ok()?));
        if let Some(id) = target("kind") {
            self.changed_kind(spot, &id, owner);
        } else if let Some(table) = target("table").and_then(|id| self.catalogue.table(&id)) {
            self.table(spot, table.source.top(), owner);
        } else if target("room").is_some() {
            self.room(spot, owner);
        } else {
            self.fields(spot, IN_A_MATERIAL, owner);
        }
    }

    /// Finds the references in the `props` of `holder`, each a bare value or a declaration.
    fn properties(
        &mut self,
        holder: ValueRef,
        referents: &BTreeMap<String, Referent>,
        owner: &ModId,
    ) {
        let Some(props) = holder.get("props") else {
            return;
        };
        for name in props.names() {
            if let Some(referent) = referents.get(name) {
                let given = props.field(name);
                let choices = at(given, "type Choice( *");
                for spot in choices.into_iter().chain([given.field("default")]) {
                    self.add(spot, *referent, owner);
                }
            }
        }
    }

    fn settings(&mut self, top: ValueRef, owner: &ModId) {
        self.fields(top, &[("* rows_of", Referent::Table)], owner);
        for setting in top.items() {
            let declared = setting.read::<Property>().ok();
            if let Some(referent) = declared.and_then(|declared| referent_of(&declared.form)) {
                self.add(setting.field("default"), referent, owner);
            }
        }
    }

    /// `top` is a table, or a patch to one. `whole` is that table.
    fn table(&mut self, top: ValueRef, whole: ValueRef, owner: &ModId) {
        self.fields(top, IN_A_TABLE, owner);
        let (columns, rows) = (whole.field("columns"), at(top, "rows *"));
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
