//! `nightfalls.luau`: the API's types and docs, for a script's editor.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Result;
use heck::ToPascalCase;
use wit_parser::{Docs, Function, Type, TypeDefKind};

use crate::SdkFile;
use crate::api::{Api, Import, Shape, identifier};
use crate::declarations::{self, Declaration};

const HEADING: &str = "--!strict
-- The types of `require(\"@nightfalls\")`, for an editor with luau-lsp. The game doesn't run this file.
-- `nightfalls mod build` writes it afresh. Metres, seconds and degrees; Y is up and north is -Z.
";

struct Types<'a> {
    api: &'a Api,
    /// By owner and then by name: each one's doc and type.
    members: BTreeMap<String, BTreeMap<String, (String, String)>>,
    /// Of the owners that have one.
    docs: BTreeMap<String, String>,
    aliases: String,
}

pub fn write(api: &Api, sdk: &[SdkFile]) -> Result<String> {
    let mut types = Types {
        api,
        members: BTreeMap::new(),
        docs: BTreeMap::new(),
        aliases: String::new(),
    };
    for import in api.imports() {
        types.add_interface(&import)?;
    }
    // The SDK's own take the place of the WIT's.
    for (_, source) in sdk {
        for Declaration {
            owner,
            name,
            doc,
            of_type,
        } in declarations::in_source(source)?
        {
            types.add(&owner, &name, doc, of_type);
        }
    }
    let mut file = format!("{HEADING}\n{}", types.aliases);
    for owner in types
        .members
        .keys()
        .filter(|owner| !owner.starts_with("nf"))
    {
        let doc = comment(types.docs.get(owner).map_or("", String::as_str), "");
        writeln!(
            file,
            "{doc}export type {owner} = {}\n",
            types.table(owner, "")?
        )?;
    }
    writeln!(
        file,
        "type Api = {}\n\nreturn ({{}} :: any) :: Api",
        types.table("nf", "")?
    )?;
    Ok(file)
}

fn text(docs: &Docs) -> String {
    docs.contents.clone().unwrap_or_default()
}

fn comment(doc: &str, indent: &str) -> String {
    let lines = doc
        .lines()
        .map(|line| format!("{indent}--- {}", line.trim()));
    lines
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}

impl Types<'_> {
    fn add(&mut self, owner: &str, name: &str, doc: String, of_type: String) {
        let members = self.members.entry(owner.into()).or_default();
        members.insert(name.into(), (doc, of_type));
    }

    fn table(&self, owner: &str, indent: &str) -> Result<String> {
        let (mut table, inner) = ("{\n".to_owned(), format!("{indent}\t"));
        for (name, (doc, of_type)) in self.members.get(owner).into_iter().flatten() {
            writeln!(table, "{}{inner}{name}: {of_type},", comment(doc, &inner))?;
        }
        for within in self.members.keys() {
            if let Some((_, name)) = within.rsplit_once('.').filter(|(outer, _)| *outer == owner) {
                let doc = comment(self.docs.get(within).map_or("", String::as_str), &inner);
                writeln!(
                    table,
                    "{doc}{inner}{name}: {},",
                    self.table(within, &inner)?
                )?;
            }
        }
        Ok(table + indent + "}")
    }

    fn name_of(&self, of: Type) -> Result<String> {
        let name = match of {
            Type::Id(id) => self.api.wit.types[id].name.as_deref(),
            _ => None,
        };
        Ok(match (self.api.shape(of)?, name) {
            (Shape::Plain("Object"), _) => "Object".into(),
            (Shape::Plain("Point"), _) => "vector".into(),
            (_, Some(name)) => name.to_pascal_case(),
            (Shape::Plain("Bool"), _) => "boolean".into(),
            (Shape::Plain("String" | "Bytes"), _) => "string".into(),
            (Shape::List(item), _) => format!("{{ {} }}", self.name_of(item)?),
            (Shape::Option(item), _) => format!("{}?", self.name_of(item)?),
            (Shape::Tuple(items), _) => {
                let mut names = items
                    .iter()
                    .map(|item| self.name_of(*item))
                    .collect::<Result<Vec<_>>>()?;
                names.dedup();
                format!("{{ {} }}", names.join(" | "))
            }
            _ => "number".into(),
        })
    }

    fn signature(&self, function: &Function, is_a_method: bool) -> Result<String> {
        let mut parameters = Vec::new();
        for (place, parameter) in function.params.iter().enumerate() {
            let name = if is_a_method && place == 0 {
                "self"
            } else {
                &parameter.name
            };
            parameters.push(format!(
                "{}: {}",
                identifier(name),
                self.name_of(parameter.ty)?
            ));
        }
        let result = function
            .result
            .map_or(Ok("()".into()), |result| self.name_of(result))?;
        Ok(format!("({}) -> {result}", parameters.join(", ")))
    }

    fn add_interface(&mut self, import: &Import) -> Result<()> {
        let module = format!("nf.{}", identifier(import.name));
        self.docs
            .insert(module.clone(), text(&import.interface.docs));
        for function in import.interface.functions.values() {
            if let Some(home) = self.api.home(import.name, function) {
                let signature = self.signature(function, home == "Object")?;
                let owner = if home == "Object" {
                    home
                } else {
                    format!("nf.{home}")
                };
                self.add(
                    &owner,
                    &identifier(&function.name),
                    text(&function.docs),
                    signature,
                );
            }
        }
        for (name, id) in &import.interface.types {
            let (definition, name) = (&self.api.wit.types[*id], name.to_pascal_case());
            let doc = text(&definition.docs);
            let alias = match &definition.kind {
                _ if name == "Id" || name == "Point" => continue,
                // Another interface's.
                TypeDefKind::Type(Type::Id(_)) => continue,
                TypeDefKind::Type(plain) => self.name_of(*plain)?,
                TypeDefKind::Record(record) => {
                    for field in &record.fields {
                        self.add(
                            &name,
                            &identifier(&field.name),
                            text(&field.docs),
                            self.name_of(field.ty)?,
                        );
                    }
                    self.docs.insert(name, doc);
                    continue;
                }
                TypeDefKind::Enum(all) => {
                    let mut cases = Vec::new();
                    for case in &all.cases {
                        let word = case.name.to_pascal_case();
                        self.add(
                            &format!("{module}.{name}"),
                            &word,
                            text(&case.docs),
                            name.clone(),
                        );
                        cases.push(format!("\"{word}\""));
                    }
                    cases.join(" | ")
                }
                other => anyhow::bail!("the types can't yet name a {}", other.as_str()),
            };
            writeln!(
                self.aliases,
                "{}export type {name} = {alias}\n",
                comment(&doc, "")
            )?;
        }
        Ok(())
    }
}
