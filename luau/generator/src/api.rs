//! The WIT as scripts see it: where each function is found, and what shape each type has.

use anyhow::{Context, Result, bail};
use heck::ToSnakeCase;
use wit_parser::{
    Function, Interface, Resolve, SizeAlign, Type, TypeDefKind, WorldId, WorldItem, WorldKey,
};

/// Interfaces whose functions about one object are its methods, as in the Rust SDK.
const OF_OBJECTS: [&str; 4] = ["objects", "commands", "input", "looks"];

/// Interfaces and functions that scripts reach only through the SDK, under other names.
const HIDDEN: [&str; 13] = [
    "sources",
    "incoming",
    "diagnostics",
    "commands.strike",
    "goals.set",
    "menus.show-with",
    "run.carried",
    "run.carry",
    "run.saved-by",
    "run.seed",
    "tables.amounts",
    "tables.number",
    "tables.text",
];

pub struct Api {
    pub wit: Resolve,
    pub world: WorldId,
    pub sizes: SizeAlign,
}

pub struct Import<'a> {
    pub interface: &'a Interface,
    pub name: &'a str,
    /// With its package and version.
    pub id: String,
}

pub enum Shape {
    /// The name of its `Kind` in `abi.h`.
    Plain(&'static str),
    List(Type),
    Option(Type),
    Record(Vec<(String, Type)>),
    Tuple(Vec<Type>),
    Enum(Vec<String>),
}

impl Api {
    pub fn read() -> Result<Self> {
        let mut wit = Resolve::new();
        wit.push_dir("../mod-api/wit")?;
        let package = wit.push_file("interpreter.wit")?;
        let world = wit.select_world(&[package], None)?;
        let mut sizes = SizeAlign::default();
        sizes.fill(&wit);
        Ok(Self { wit, world, sizes })
    }

    pub fn imports(&self) -> impl Iterator<Item = Import<'_>> {
        self.wit.worlds[self.world]
            .imports
            .iter()
            .filter_map(|(key, item)| {
                let WorldItem::Interface { id, .. } = item else {
                    return None;
                };
                let interface = &self.wit.interfaces[*id];
                Some(Import {
                    interface,
                    name: interface.name.as_deref()?,
                    id: self.wit.name_world_key(key),
                })
            })
    }

    /// The id of the interface that every mod exports.
    pub fn guest(&self) -> Result<String> {
        let mut keys = self.wit.worlds[self.world].exports.keys();
        let key = keys.find(|key| matches!(key, WorldKey::Interface(_)));
        Ok(self
            .wit
            .name_world_key(key.context("the world exports no interface")?))
    }

    /// The module that scripts find `function` in, or `Object`.
    pub fn home(&self, interface: &str, function: &Function) -> Option<String> {
        let whole = format!("{interface}.{}", function.name);
        if HIDDEN.contains(&interface) || HIDDEN.contains(&whole.as_str()) {
            return None;
        }
        let first = function.params.first().map(|first| self.shape(first.ty));
        let is_of_one = matches!(first, Some(Ok(Shape::Plain("Object"))));
        Some(match interface {
            _ if is_of_one && OF_OBJECTS.contains(&interface) => "Object".into(),
            "commands" => "objects".into(),
            _ => interface.to_snake_case(),
        })
    }

    pub fn shape(&self, of: Type) -> Result<Shape> {
        let definition = match of {
            Type::Id(id) => &self.wit.types[id],
            Type::Bool => return Ok(Shape::Plain("Bool")),
            Type::U8 => return Ok(Shape::Plain("U8")),
            Type::U32 => return Ok(Shape::Plain("U32")),
            Type::S32 => return Ok(Shape::Plain("S32")),
            Type::U64 => return Ok(Shape::Plain("U64")),
            Type::F32 => return Ok(Shape::Plain("F32")),
            Type::F64 => return Ok(Shape::Plain("F64")),
            Type::String => return Ok(Shape::Plain("String")),
            other => bail!("marshal.cpp can't yet pass a {other:?}"),
        };
        Ok(match (definition.name.as_deref(), &definition.kind) {
            (Some("id"), _) => Shape::Plain("Object"),
            (Some("point"), _) => Shape::Plain("Point"),
            (_, TypeDefKind::Type(other)) => self.shape(*other)?,
            (_, TypeDefKind::List(Type::U8)) => Shape::Plain("Bytes"),
            (_, TypeDefKind::List(item)) => Shape::List(*item),
            (_, TypeDefKind::Option(item)) => Shape::Option(*item),
            (_, TypeDefKind::Tuple(tuple)) => Shape::Tuple(tuple.types.clone()),
            (_, TypeDefKind::Record(record)) => Shape::Record(
                (record.fields.iter())
                    .map(|field| (identifier(&field.name), field.ty))
                    .collect(),
            ),
            (_, TypeDefKind::Enum(all)) if all.cases.len() <= 256 => Shape::Enum(
                (all.cases.iter())
                    .map(|case| heck::AsPascalCase(&case.name).to_string())
                    .collect(),
            ),
            (_, other) => bail!("marshal.cpp can't yet pass this {}", other.as_str()),
        })
    }
}

/// A name of the WIT's as Luau can have it.
pub fn identifier(name: &str) -> String {
    match name {
        "end" | "repeat" | "until" | "function" | "local" | "then" | "in" | "do" => {
            format!("{name}_")
        }
        _ => name.to_snake_case(),
    }
}
