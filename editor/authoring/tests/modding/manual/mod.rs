//! The manual's pages that must agree with the code: the API's reference and the template for
//! translators here, and the rest in this folder.

mod fields;
mod links;

use std::fmt::Write;

use wit_parser::{Docs, Function, Interface, Resolve, Type, TypeDefKind};

use crate::*;

/// Every item must have one.
#[track_caller]
fn doc(docs: &Docs, of: &str) -> String {
    let text = docs
        .contents
        .as_deref()
        .unwrap_or_else(|| panic!("`{of}` has no doc line"));
    let paragraphs = text
        .trim()
        .split("\n\n")
        .map(|paragraph| paragraph.split_whitespace().collect::<Vec<_>>().join(" "));
    paragraphs.collect::<Vec<_>>().join("\n\n")
}

pub fn type_name(wit: &Resolve, of: Type) -> String {
    let Type::Id(id) = of else {
        return format!("{of:?}").to_lowercase();
    };
    match (&wit.types[id].name, &wit.types[id].kind) {
        (Some(name), _) => name.clone(),
        (None, TypeDefKind::List(item)) => format!("list<{}>", type_name(wit, *item)),
        (None, TypeDefKind::Option(item)) => format!("option<{}>", type_name(wit, *item)),
        (None, TypeDefKind::Tuple(tuple)) => {
            let items: Vec<_> = tuple
                .types
                .iter()
                .map(|item| type_name(wit, *item))
                .collect();
            format!("tuple<{}>", items.join(", "))
        }
        (None, other) => panic!("the reference can't show a {}", other.as_str()),
    }
}

pub fn signature(wit: &Resolve, function: &Function) -> String {
    let parameters = function
        .params
        .iter()
        .map(|p| format!("{}: {}", p.name, type_name(wit, p.ty)));
    let result = function
        .result
        .map(|result| format!(" -> {}", type_name(wit, result)));
    format!(
        "{}({}){}",
        function.name,
        parameters.collect::<Vec<_>>().join(", "),
        result.unwrap_or_default()
    )
}

fn section(wit: &Resolve, name: &str, interface: &Interface) -> Result<String, std::fmt::Error> {
    let mut page = format!("\n## {name}\n\n{}\n", doc(&interface.docs, name));
    if !interface.functions.is_empty() {
        page += "\n| Function | Does |\n| --- | --- |\n";
    }
    for (name, function) in &interface.functions {
        writeln!(
            page,
            "| `{}` | {} |",
            signature(wit, function),
            doc(&function.docs, name)
        )?;
    }
    for (name, &id) in &interface.types {
        let members: Vec<_> = match &wit.types[id].kind {
            // Another interface's, which is described there.
            TypeDefKind::Type(Type::Id(_)) => continue,
            TypeDefKind::Type(plain) => vec![format!("It is a `{}`.", type_name(wit, *plain))],
            TypeDefKind::Record(record) => (record.fields.iter())
                .map(|field| {
                    format!(
                        "- `{}: {}`: {}",
                        field.name,
                        type_name(wit, field.ty),
                        doc(&field.docs, &field.name)
                    )
                })
                .collect(),
            TypeDefKind::Enum(cases) => (cases.cases.iter())
                .map(|case| format!("- `{}`: {}", case.name, doc(&case.docs, &case.name)))
                .collect(),
            other => panic!("the reference can't show a {}", other.as_str()),
        };
        writeln!(
            page,
            "\n### `{name}`\n\n{}\n\n{}",
            doc(&wit.types[id].docs, name),
            members.join("\n")
        )?;
    }
    Ok(page)
}

#[test]
fn the_reference_is_what_the_wit_says() {
    let mut wit = Resolve::new();
    let (package, _) = wit.push_dir(checkout().join("mod-api/wit")).unwrap();
    let package = &wit.packages[package];
    let links: Vec<_> = package
        .interfaces
        .keys()
        .map(|name| format!("[{name}](#{name})"))
        .collect();
    let mut page = format!(
        "<!-- `script/build-mods` writes this page from mod-api/wit/api.wit. -->\n# The mod API {}\n\n{}\n\n\
        These are the names in the WIT and in C. [The Rust SDK](../mod/rust.md#the-sdk) and [Luau](../mod/luau.md#the-api) have each under a name of the same sort.\n\n{}\n",
        content::API,
        doc(&package.docs, "the package"),
        links.join(" · "),
    );
    for (name, &id) in &package.interfaces {
        page += &section(&wit, name, &wit.interfaces[id]).unwrap();
    }
    assert_is_current("docs/reference/api.md", &page);
}

#[test]
fn the_template_of_the_games_own_texts_is_what_its_sources_say() {
    let template = authoring::game_template(&checkout()).unwrap();
    assert!(template.contains("msgid \"RESUME\""));
    assert_is_current("editor/authoring/templates/nightfalls.pot", &template);
}

/// With `WRITE_REFERENCE` set, it writes the file first.
#[track_caller]
fn assert_is_current(path: &str, text: &str) {
    let file = checkout().join(path);
    if std::env::var_os("WRITE_REFERENCE").is_some() {
        std::fs::write(&file, text).unwrap();
    }
    assert!(
        std::fs::read_to_string(file).unwrap() == text,
        "run `script/build-mods`: {path} is stale"
    );
}
