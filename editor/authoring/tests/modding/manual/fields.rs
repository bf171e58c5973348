//! The pages that are made from declarations: the fields of mods' files, and the base mod's kinds.

use std::fmt::Write;

use content::{Catalogue, Described, Fallback, Field, Schema};

use super::assert_is_current;
use crate::*;

#[derive(Default)]
struct Page {
    /// What has been given a section, by its members' names, with that section's heading.
    known: Vec<(Vec<(&'static str, &'static str)>, String)>,
    /// Sections that have been linked to, and are still to be written.
    waiting: Vec<(String, Schema)>,
    undocumented: Vec<String>,
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

fn number(low: f32, high: f32, is_whole: bool) -> String {
    let sort = if is_whole { "whole number" } else { "number" };
    // Bounds that are only there to keep arithmetic safe aren't worth reading.
    match (low <= -1e4, high >= 1e4) {
        (true, true) => sort.into(),
        (false, true) if low > 0.0 && low < 0.01 => format!("{sort} above 0"),
        (false, true) => format!("{sort}, at least {low}"),
        _ => format!("{sort}, {low} to {high}"),
    }
}

impl Page {
    fn link(
        &mut self,
        path: &str,
        members: Vec<(&'static str, &'static str)>,
        schema: &Schema,
    ) -> String {
        let known = self.known.iter().find(|(names, _)| *names == members);
        let heading = known
            .map(|(_, heading)| heading.clone())
            .unwrap_or_else(|| {
                self.known.push((members, path.into()));
                self.waiting.push((path.into(), schema.clone()));
                path.into()
            });
        format!("[`{heading}`](#{})", super::links::anchor(&heading))
    }

    fn type_of(&mut self, path: &str, schema: &Schema) -> String {
        match &*schema.now() {
            &Schema::Number {
                low,
                high,
                is_whole,
            } => number(low, high, is_whole),
            Schema::Flag => "boolean".into(),
            Schema::Text => "text".into(),
            Schema::Name(content::Names::Of(referent)) => {
                format!("{referent:?} name").to_lowercase()
            }
            Schema::Name(names) => format!("{names:?} name").to_lowercase(),
            Schema::Choice(choices) => {
                let quoted = choices.iter().map(|choice| format!("`{choice:?}`"));
                Vec::from_iter(quoted).join(" or ")
            }
            Schema::Color => "colour".into(),
            Schema::Window => "(opens, closes)".into(),
            Schema::Literal => "value".into(),
            Schema::Bound(inner) => format!("{} †", self.type_of(path, inner)),
            Schema::Optional(inner) => self.type_of(path, inner),
            Schema::List(item) => format!("list of {}", self.type_of(path, item)),
            Schema::Map(item) => format!("map of {}", self.type_of(path, item)),
            Schema::Tuple(items) => {
                let items = Vec::from_iter(items.iter().map(|item| self.type_of(path, item)));
                match &items[..] {
                    [x, y, z] if x == y && y == z => {
                        format!("(x, y, z){}", &" †"[..if x.ends_with('†') { 4 } else { 0 }])
                    }
                    _ => format!("({})", items.join("; ")),
                }
            }
            whole @ Schema::Struct(fields, _) => self.link(
                path,
                fields.iter().map(|field| (field.name, field.doc)).collect(),
                whole,
            ),
            whole @ Schema::Enum(variants) => self.link(
                path,
                variants.iter().map(|one| (one.name, one.doc)).collect(),
                whole,
            ),
            Schema::Later(make) => self.type_of(path, &make()),
        }
    }

    fn doc(&mut self, path: &str, doc: &'static str) -> &'static str {
        if doc.is_empty() {
            self.undocumented.push(path.into());
        }
        doc
    }

    fn row(&mut self, within: &str, field: &Field) -> String {
        let path = format!("{within}{}", field.name);
        let default = match (&field.default, &*field.schema.now()) {
            _ if field.is_required() => "required".into(),
            (Fallback::Written(text), _) => code(text),
            (_, Schema::List(_)) => code("[]"),
            (_, Schema::Map(_)) => code("{}"),
            (_, Schema::Struct(..)) => code("()"),
            _ => "none".into(),
        };
        let (sort, doc) = (
            self.type_of(&path, &field.schema),
            self.doc(&path, field.doc),
        );
        format!("| `{}` | {sort} | {default} | {doc} |\n", field.name)
    }

    /// With the sections of all that it holds.
    fn section(&mut self, heading: &str, schema: &Schema) -> String {
        // A kind's own fields go by their bare names.
        let within = if heading == "Kind" {
            String::new()
        } else {
            format!("{}.", heading.to_lowercase())
        };
        let is_a_file = heading.starts_with(char::is_uppercase);
        let mut text = match is_a_file {
            true => format!("\n## {heading}\n\n"),
            false => format!("\n### `{heading}`\n\n"),
        };
        match schema {
            Schema::Struct(fields, _) => {
                text += "| Field | Type | Default | Description |\n| --- | --- | --- | --- |\n";
                fields
                    .iter()
                    .for_each(|field| text += &self.row(&within, field));
            }
            Schema::Enum(variants) => {
                text += "| One of | Holds | Description |\n| --- | --- | --- |\n";
                for variant in variants {
                    let path = format!("{within}{}", variant.name);
                    let holds = match &variant.holds {
                        Schema::Tuple(items) if items.is_empty() => String::new(),
                        holds => self.type_of(&path, holds),
                    };
                    text += &format!(
                        "| `{}` | {holds} | {} |\n",
                        variant.name,
                        self.doc(&path, variant.doc)
                    );
                }
            }
            other => panic!("{other:?} has no members"),
        }
        for (heading, schema) in std::mem::take(&mut self.waiting) {
            text += &self.section(&heading, &schema);
        }
        text
    }
}

#[test]
fn the_reference_of_fields_is_what_the_declarations_say_and_describes_every_one() {
    let mut text = "<!-- `script/build-mods` writes this page from the types in runtime/content. -->\n# Fields\n\n\
        This page lists every field of a [kind](#kind), a [material](#material), a [dialogue](#dialogue), a [manifest](#manifest), \
        a table's [column](#column) and a [generator](#generator). [A mod's files](../mod/files.md) says where each goes, with examples. \
        [Rooms](../build/rooms.md) and [recipes](../build/recipes.md) have their own pages.\n\n\
        - A type that is marked † can also be `\"$name\"`. The field then follows the object's property of that name.\n\
        - A list is written `[one, two]`, and a map `{ \"name\": value }`. A colour is written `\"#rrggbb\"`.\n\
        - A moment of a move is a share of its length, from 0 to 1. A window, `(opens, closes)`, is the time between two moments.\n\
        - A kind's file can also have `like` and `remove`, which make it [a changed copy of another kind](../mod/patching.md#a-kind-like-another).\n\
        - The name of a kind, a model or the like is `\"mod:name\"`, or just `\"name\"` for one of the mod's own.\n\
        - Lengths are in metres, times in seconds and angles in degrees. [Limits](limits.md) gives the largest values.\n"
        .to_owned();
    let mut page = Page::default();
    for (heading, schema) in [
        ("Kind", content::Kind::schema()),
        ("Material", content::Material::schema()),
        ("Dialogue", content::Dialogue::schema()),
        ("Manifest", content::Manifest::schema()),
        ("Column", content::Column::schema()),
        ("Generator", content::Generator::schema()),
    ] {
        text += &page.section(heading, &schema);
    }
    assert_eq!(page.undocumented, [""; 0]);
    assert_is_current("docs/reference/fields.md", &text);
}

#[test]
fn the_reference_of_the_base_mods_kinds_is_what_their_files_say() -> std::fmt::Result {
    let library = library(&[]);
    let base = library.package(&"base".parse().unwrap()).unwrap();
    let catalogue = valid(|problems| Some(Catalogue::merge(std::slice::from_ref(base), problems)));
    let mut text = "<!-- `script/build-mods` writes this page from mods/base/kinds. -->\n# The base mod's kinds\n\n\
        Any room can place these kinds, and set their properties in an object's `props`. A size is width, height and depth, in metres. \
        [Fields](fields.md#propstype) explains the types.\n\n"
        .to_owned();
    let links = base
        .kind_ids()
        .map(|id| format!("[{}](#base{0})", id.name()));
    writeln!(text, "{}", Vec::from_iter(links).join(" · "))?;
    for id in base.kind_ids() {
        let kind = catalogue.kind(id).unwrap();
        let (x, y, z) = kind.size.0.into();
        writeln!(
            text,
            "\n## `{id}`\n\n{} Its size is ({x}, {y}, {z}).",
            kind.doc
        )?;
        if !kind.props.is_empty() {
            text += "\n| Property | Type | Default | Description |\n| --- | --- | --- | --- |\n";
        }
        for (name, property) in &kind.props {
            let default = match &property.default.0 {
                content::Value::Flag(flag) => flag.to_string(),
                content::Value::Number(number) => number.to_string(),
                other => format!("{:?}", other.text().unwrap()),
            };
            let sort = format!("{:?}", property.form)
                .replace(".0,", ",")
                .replace(".0)", ")");
            let default = format!("`{default}` {}", property.unit);
            writeln!(
                text,
                "| `{name}` | `{sort}` | {} | {} |",
                default.trim_end(),
                property.doc
            )?;
        }
    }
    assert_is_current("docs/reference/base-kinds.md", &text);
    Ok(())
}
