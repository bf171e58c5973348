//! Turning a tuned object into a kind of the user's own mod, which is made when it is first needed.

use std::path::Path;

use content::{
    API, FileLock, KindId, MANIFEST_FILE, ModId, Problem, Problems, Source, Value, quoted,
    write_file,
};
use library::{Home, OWN_MOD};

use crate::available_mods::AvailableMods;
use crate::document::{Target, gone};
use crate::text;
use crate::text::{Step, notation};
use crate::workbench::Workbench;

/// What a kind that is made from an object says.
pub struct KindRecipe {
    pub like: KindId,
    /// Each is a line of its file, with its comma.
    pub fields: Vec<String>,
    /// The properties that it sets.
    baked: Vec<String>,
}

impl Workbench {
    /// Makes a kind called `name` whose size and defaults are `target`'s, and makes `target` one
    /// of that kind. Undoing changes the object back, and leaves the kind in the palette.
    pub fn save_as_kind(
        &mut self,
        target: Target,
        name: &str,
        home: &Home,
    ) -> Result<KindId, Problem> {
        let name = name.trim();
        if name.is_empty() {
            return Err(Problem::error("a kind needs a name"));
        }
        if self
            .available_mods()
            .catalogue
            .kinds()
            .any(|kind| kind.id.owner().as_ref() == OWN_MOD && kind.name == name)
        {
            let problem = Problem::error(format!("you already have a kind called `{name}`"));
            return Err(problem.help("choose another name"));
        }
        let recipe = self.kind_recipe(target)?;
        let fields = String::from_iter(recipe.fields.iter().map(|line| format!("    {line}\n")));
        let text = format!(
            "(\n    like: {},\n    name: {},\n{fields})\n",
            quoted(recipe.like.as_ref()),
            quoted(name)
        );

        let folder = home.own_mod();
        let unwritable =
            |error| Problem::error(format!("can't write in `{}`: {error}", folder.display()));
        // Another editor may be adding a kind too.
        let _turn = std::fs::create_dir_all(&home.data)
            .and_then(|()| FileLock::on(&folder))
            .map_err(unwritable)?;
        let file = |id: &String| folder.join("kinds").join(format!("{id}.ron"));
        let stem = Some(notation::slug(name)).filter(|stem| !stem.is_empty());
        let id =
            notation::candidates(stem.as_deref().unwrap_or("kind")).find(|id| !file(id).exists());
        let id = id.unwrap_or_default();
        let manifest = manifest(&folder, &recipe.like.owner(), self.available_mods())?;
        let written = std::fs::create_dir_all(folder.join("kinds"))
            .and_then(|()| write_file(&folder.join(MANIFEST_FILE), manifest.as_bytes()))
            .and_then(|()| write_file(&file(&id), text.as_bytes()));
        written.map_err(unwritable)?;

        let (mut library, mut problems) = (
            (*self.available_mods().library).clone(),
            Problems::default(),
        );
        if problems
            .unless_errors(|problems| library.add_path(&folder, problems))
            .is_none()
        {
            _ = std::fs::remove_file(file(&id));
            return Err(problems.first());
        }
        self.set_available_mods(AvailableMods::of(library));
        let kind: KindId = format!("{OWN_MOD}:{id}").parse().map_err(Problem::error)?;
        self.become_kind(target, (&kind, name), &recipe)?;
        Ok(kind)
    }

    /// Makes `target` one of the kind with this id and name, which was made from it by `recipe`.
    pub fn become_kind(
        &mut self,
        target: Target,
        (kind, name): (&KindId, &str),
        recipe: &KindRecipe,
    ) -> Result<(), Problem> {
        self.edit(&format!("Save as the kind {name}"), |draft| {
            draft.set_kind(target, kind)?;
            draft.set_size(target, None)?;
            recipe
                .baked
                .iter()
                .try_for_each(|property| draft.set_prop(target, property, None))
        })
    }

    /// For a kind whose size and defaults are `target`'s.
    pub fn kind_recipe(&self, target: Target) -> Result<KindRecipe, Problem> {
        let entry = self.document().entry(target).ok_or_else(gone)?;
        let placed = self.placement_of(entry);
        let placed = placed
            .ok_or_else(|| Problem::error("only an object of a known kind can become a kind"))?;
        let (kind, mut props, mut baked) = (&placed.kind, String::new(), Vec::new());
        for (property, value) in placed.props.iter() {
            let declared = &kind.props[property];
            let is_default = declared.accept(property, &declared.default).ok().as_ref()
                == Some(value)
                && kind.defaults.get(property) == Some(value);
            // Another object's id means nothing in another room.
            if !is_default && !matches!(value, Value::Object(_) | Value::Objects(_)) {
                props += &format!(
                    "        {}: {},\n",
                    quoted(property),
                    notation::value(value)
                );
                baked.push(property.clone());
            }
        }
        let size = notation::triple(entry.size.unwrap_or(kind.usual_size).0);
        let fields = vec![
            format!("size: {size},"),
            format!("props: {{\n{props}    }},"),
        ];
        Ok(KindRecipe {
            like: kind.id.clone(),
            fields,
            baked,
        })
    }
}

/// The own mod's manifest, depending on `needed`.
fn manifest(
    folder: &Path,
    needed: &ModId,
    available_mods: &AvailableMods,
) -> Result<String, Problem> {
    let (path, mut problems) = (folder.join(MANIFEST_FILE), Problems::default());
    let source = if path.exists() {
        Source::open(&path, &mut problems).ok_or_else(|| problems.first())?
    } else {
        Source::fragment(&format!(
            "(\n    id: \"{OWN_MOD}\",\n    name: \"My kinds\",\n    version: \"1.0.0\",\n    api: \"{API}\",\n    runs: WhereListed,\n)\n"
        ))?
    };
    let is_listed = source
        .top()
        .get("depends")
        .and_then(|mods| mods.get(needed.as_ref()))
        .is_some();
    match available_mods
        .range(needed)
        .filter(|_| !is_listed && needed.as_ref() != OWN_MOD)
    {
        Some(range) => text::set(
            source.text(),
            &[Step::Field("depends"), Step::Key(needed.as_ref())],
            &quoted(&range),
        ),
        None => Ok(source.text().into()),
    }
}
