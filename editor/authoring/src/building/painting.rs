//! Giving objects a material and a tint.

use content::{Color, Form, Kind, Problem, Value};

use crate::document::{Draft, Target};
use crate::scene::SceneObject;

#[derive(Clone, Debug, PartialEq)]
pub struct Paint {
    /// `mod:name`.
    pub material: String,
    pub tint: Option<Color>,
}

/// The first of its properties that is of this type.
fn property<'a>(kind: &'a Kind, form: &Form) -> Option<&'a String> {
    let all = kind
        .grouped_props()
        .into_iter()
        .flat_map(|(_, group)| group);
    all.filter(|(_, property)| property.form == *form)
        .map(|(name, _)| name)
        .next()
}

impl Paint {
    /// What `thing` is painted with, if it can be painted.
    pub fn of(thing: &SceneObject) -> Option<Self> {
        let placed = thing.placement.as_ref()?;
        let value = |form| placed.props.get(property(&placed.kind, form)?);
        Some(Self {
            material: placed.kind.author.qualify(&value(&Form::Material)?.text()?),
            tint: match value(&Form::ColorOrNone) {
                Some(Value::Color(tint)) => Some(*tint),
                _ => None,
            },
        })
    }
}

impl Draft<'_> {
    /// What comes to its kind's default isn't written.
    pub fn paint(&mut self, target: Target, paint: &Paint) -> Result<(), Problem> {
        let kind = self.available_mods.kind(&self.read(target)?.kind).cloned();
        let (kind, material) = (kind
            .as_ref()
            .and_then(|kind| Some((kind, property(kind, &Form::Material)?))))
        .ok_or_else(|| {
            Problem::warning("this has no material to change")
                .help("click a wall, a floor, a block or stairs")
        })?;
        let usual = kind.defaults.get(material).and_then(Value::text);
        let is_usual = usual.is_some_and(|usual| kind.author.qualify(&usual) == paint.material);
        self.set_prop(
            target,
            material,
            (!is_usual)
                .then(|| Value::Text(paint.material.clone()))
                .as_ref(),
        )?;
        let Some(name) = property(kind, &Form::ColorOrNone) else {
            return Ok(());
        };
        let tint = paint.tint.map_or(Value::Text(String::new()), Value::Color);
        self.set_prop(
            target,
            name,
            Some(&tint).filter(|tint| kind.defaults.get(name) != Some(tint)),
        )
    }
}
