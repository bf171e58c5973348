//! The C++ that declares each import and lists it in the tables of `abi.h`.

use std::fmt::Write;

use anyhow::Result;
use heck::ToPascalCase;
use wit_parser::abi::AbiVariant;
use wit_parser::{Function, Int, Type};

use crate::SdkFile;
use crate::api::{Api, Import, Shape, identifier};

const HEADING: &str = "// script/build-luau writes this file from the WIT.\n";

/// One of the numbers that a value is passed as: its type in memory, its type as a parameter, and its offset.
type Flat = (&'static str, &'static str, usize);

struct Tables<'a> {
    api: &'a Api,
    header: String,
    source: String,
    /// What has been defined. Each is called `T` and its place.
    types: Vec<String>,
    functions: String,
    enumerations: String,
    largest: usize,
}

/// The header and the source.
pub fn write(api: &Api, sdk: &[SdkFile]) -> Result<(String, String)> {
    let mut tables = Tables {
        api,
        header: format!("{HEADING}#pragma once\n\n#include \"abi.h\"\n\n"),
        source: format!("{HEADING}#include \"bindings.h\"\n\n"),
        types: Vec::new(),
        functions: String::new(),
        enumerations: String::new(),
        largest: 8,
    };
    for import in api.imports() {
        for function in import.interface.functions.values() {
            tables.add_function(&import, function)?;
        }
        for (name, id) in &import.interface.types {
            if let Shape::Enum(_) = api.shape(Type::Id(*id))? {
                let (module, name) = (identifier(import.name), name.to_pascal_case());
                let of = tables.type_of(Type::Id(*id))?;
                writeln!(tables.enumerations, "{{\"{module}\", \"{name}\", {of}}},")?;
            }
        }
    }
    let Tables {
        mut header,
        mut source,
        largest,
        ..
    } = tables;
    writeln!(header, "#define GUEST \"{}#\"", api.guest()?)?;
    writeln!(header, "constexpr size_t LARGEST_VALUE = {largest};")?;
    let mut files = String::new();
    for (name, text) in sdk {
        writeln!(files, "{{\"@nightfalls/{name}\", R\"luau({text})luau\"}},")?;
    }
    for (item, name, rows) in [
        ("Function", "FUNCTIONS", &tables.functions),
        ("Enumeration", "ENUMERATIONS", &tables.enumerations),
        ("SdkFile", "SDK_FILES", &files),
    ] {
        writeln!(source, "constexpr {item} ALL_{name}[] = {{\n{rows}}};")?;
        writeln!(source, "const std::span<const {item}> {name} = ALL_{name};")?;
    }
    Ok((header, source))
}

impl Tables<'_> {
    fn size(&self, of: Type) -> usize {
        self.api.sizes.size(&of).size_wasm32()
    }

    /// Of each of `fields` in a record.
    fn offsets(&self, fields: &[Type]) -> Vec<usize> {
        let placed = self.api.sizes.field_offsets(fields).into_iter();
        placed.map(|(offset, _)| offset.size_wasm32()).collect()
    }

    fn payload_offset(&self, item: Type) -> usize {
        self.api
            .sizes
            .payload_offset(Int::U8, [None, Some(&item)])
            .size_wasm32()
    }

    /// An expression for the address of a `Type`.
    fn define(&mut self, kind: &str, size: usize, members: &[String]) -> Result<String> {
        let members = members.concat();
        let whole = format!("{kind} {size} {members}");
        let place = self.types.iter().position(|known| *known == whole);
        let place = place.unwrap_or(self.types.len());
        if place == self.types.len() {
            self.types.push(whole);
            let mut list = "{}".to_owned();
            if !members.is_empty() {
                list = format!("M{place}");
                writeln!(self.source, "constexpr Member {list}[] = {{{members}}};")?;
            }
            writeln!(
                self.source,
                "constexpr Type T{place} = {{Kind::{kind}, {size}, {list}}};"
            )?;
        }
        Ok(format!("&T{place}"))
    }

    /// With no names, they are a tuple's.
    fn members(&mut self, names: &[String], fields: &[Type]) -> Result<Vec<String>> {
        let mut members = Vec::new();
        for (place, offset) in self.offsets(fields).into_iter().enumerate() {
            let name = names
                .get(place)
                .map_or("nullptr".into(), |name| format!("\"{name}\""));
            members.push(format!(
                "{{{name}, {}, {offset}}},",
                self.type_of(fields[place])?
            ));
        }
        Ok(members)
    }

    fn type_of(&mut self, of: Type) -> Result<String> {
        let (kind, members) = match self.api.shape(of)? {
            Shape::Plain(kind) => (kind, Vec::new()),
            Shape::List(item) => ("List", self.members(&[], &[item])?),
            Shape::Option(item) => {
                let member = format!(
                    "{{nullptr, {}, {}}},",
                    self.type_of(item)?,
                    self.payload_offset(item)
                );
                ("Option", vec![member])
            }
            Shape::Tuple(items) => ("Tuple", self.members(&[], &items)?),
            Shape::Record(fields) => {
                let (names, fields): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
                ("Record", self.members(&names, &fields)?)
            }
            Shape::Enum(cases) => {
                let members = cases
                    .iter()
                    .map(|case| format!("{{\"{case}\", nullptr, 0}},"));
                ("Enum", members.collect())
            }
        };
        self.define(kind, self.size(of), &members)
    }

    /// The numbers that a record of `fields` at `start` is passed as.
    fn flatten(&self, fields: &[Type], start: usize) -> Result<Vec<Flat>> {
        let mut flat = Vec::new();
        for (&field, offset) in fields.iter().zip(self.offsets(fields)) {
            let at = start + offset;
            let same = |name, offset| (name, name, at + offset);
            flat.extend(match self.api.shape(field)? {
                Shape::Plain("Bool" | "U8") | Shape::Enum(_) => vec![("uint8_t", "uint32_t", at)],
                Shape::Plain("U64") => vec![same("uint64_t", 0)],
                Shape::Plain("F32") => vec![same("float", 0)],
                Shape::Plain("F64") => vec![same("double", 0)],
                Shape::Plain("Point") => [0, 4, 8].map(|offset| same("float", offset)).into(),
                Shape::Plain("String" | "Bytes") | Shape::List(_) => {
                    vec![same("const void *", 0), same("size_t", 4)]
                }
                Shape::Plain(_) => vec![same("uint32_t", 0)],
                Shape::Option(item) => {
                    let payload = self.flatten(&[item], at + self.payload_offset(item))?;
                    [vec![("uint8_t", "uint32_t", at)], payload].concat()
                }
                Shape::Tuple(items) => self.flatten(&items, at)?,
                Shape::Record(fields) => {
                    self.flatten(&Vec::from_iter(fields.iter().map(|field| field.1)), at)?
                }
            });
        }
        Ok(flat)
    }

    fn add_function(&mut self, import: &Import, function: &Function) -> Result<()> {
        let (interface, name) = (identifier(import.name), identifier(&function.name));
        let home = self.api.home(import.name, function);
        let (mut names, types): (Vec<_>, Vec<_>) = (function.params.iter())
            .map(|each| (identifier(&each.name), each.ty))
            .unzip();
        if home.as_deref() == Some("Object") {
            names[0] = "self".into();
        }
        let signature = self
            .api
            .wit
            .wasm_signature(AbiVariant::GuestImport, function);
        let (mut declared, mut passed): (Vec<_>, Vec<_>) = match signature.indirect_params {
            true => (vec!["const void *"], vec!["in".into()]),
            false => (self.flatten(&types, 0)?.into_iter())
                .map(|(stored, declared, at)| (declared, format!("load<{stored}>(in + {at})")))
                .unzip(),
        };
        let mut returned = "void";
        if signature.retptr {
            declared.push("void *");
            passed.push("out".into());
        } else if let Some(result) = function.result {
            returned = self.flatten(&[result], 0)?[0].1;
        }
        let symbol = format!("host_{interface}_{name}");
        writeln!(
            self.header,
            "extern \"C\" [[clang::import_module(\"{}\"), clang::import_name(\"{}\")]] {returned} {symbol}({});",
            import.id,
            function.name,
            declared.join(", ")
        )?;

        let mut call = format!("{symbol}({})", passed.join(", "));
        if returned != "void" {
            call = format!("store(out, {call})");
        }
        let size = self.api.sizes.record(&types).size.size_wasm32();
        let members = self.members(&names, &types)?;
        let parameters = self.define("Record", size, &members)?;
        let result = function
            .result
            .map_or(Ok("nullptr".into()), |result| self.type_of(result))?;
        self.largest =
            (self.largest.max(size)).max(function.result.map_or(0, |result| self.size(result)));
        let home = home.map_or("nullptr".into(), |home| format!("\"{home}\""));
        Ok(writeln!(
            self.functions,
            "{{\"{interface}\", \"{name}\", {home}, {parameters}, {result}, [](const uint8_t *in, uint8_t *out) {{ {call}; }}}},"
        )?)
    }
}
