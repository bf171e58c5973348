//! What a form offers for a text that names something.

use std::collections::BTreeSet;

use content::{Catalogue, Kind, ModId, Names, Referent, ValueRef};

pub struct Offers<'a> {
    pub catalogue: &'a Catalogue,
    /// The mod whose file it is. Its own things come first.
    pub owner: &'a ModId,
    /// The value that the form shows, and the kind that it makes, if it makes one.
    pub top: ValueRef<'a>,
    pub kind: Option<&'a Kind>,
}

impl Offers<'_> {
    pub fn of(&self, names: Names) -> Vec<String> {
        let models = || {
            self.kind
                .into_iter()
                .flat_map(|kind| kind.look.all_parts())
                .filter_map(|part| part.fitting.as_ref())
        };
        let distinct = |all: &mut dyn Iterator<Item = String>| {
            Vec::from_iter(BTreeSet::from_iter(all.filter(|name| !name.is_empty())))
        };
        let mut all = match names {
            Names::Of(Referent::Clip) => {
                let files = self
                    .catalogue
                    .ids_of(Referent::Clip)
                    .into_iter()
                    .flat_map(|id| {
                        Some(self.catalogue.animations_of(&id))
                            .filter(|all| !all.is_empty())
                            .unwrap_or(vec![id])
                    });
                models()
                    .flat_map(|fitting| self.catalogue.animations_of(&fitting.id))
                    .chain(files)
                    .collect()
            }
            Names::Of(referent) => self.catalogue.ids_of(referent),
            Names::Node => distinct(
                &mut models()
                    .flat_map(|fitting| &fitting.model.nodes)
                    .map(|node| node.name.clone()),
            ),
            Names::Bone => distinct(&mut models().flat_map(|fitting| {
                let skeleton = &fitting.model.skeleton;
                skeleton
                    .bones
                    .iter()
                    .map(|bone| &bone.name)
                    .chain(skeleton.roles.keys())
                    .cloned()
            })),
            Names::Line => distinct(
                &mut self
                    .top
                    .field("lines")
                    .items()
                    .filter_map(|line| line.get("id")?.read().ok()),
            ),
            Names::Move => self
                .top
                .get("body")
                .and_then(|body| body.get("moves"))
                .into_iter()
                .flat_map(ValueRef::names)
                .map(String::from)
                .collect(),
        };
        let prefix = format!("{}:", self.owner);
        all.sort_by_key(|id| !id.starts_with(&prefix));
        all
    }
}
