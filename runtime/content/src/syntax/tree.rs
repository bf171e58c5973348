//! A RON value that can be taken apart and put together again, each piece knowing where it is written.

use std::sync::Arc;

use indexmap::IndexMap;

use super::source::ValueRef;
use crate::diagnostics::fix::quoted;
use crate::diagnostics::problem::Problem;
use crate::diagnostics::text::Origin;
use crate::ids::ModId;

/// A clone shares all that is inside it, until one of the two is changed.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub origin: Origin,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// A number, a text or a word, as it is written.
    Atom(Arc<str>),
    Fields(Brackets, Arc<Fields>),
    Items(Brackets, Arc<Vec<Tree>>),
}

pub(crate) type Fields = IndexMap<String, Field>;

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub key: Origin,
    pub value: Tree,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Brackets {
    /// With the word in front of them, or empty.
    Round(Arc<str>),
    Square,
    Curly,
}

impl Tree {
    /// `namespace` is the mod that its names with no `mod:` mean, if it is part of a patch.
    pub fn of(spot: ValueRef, namespace: Option<&ModId>) -> Self {
        let origin = |span| Origin {
            text: spot.text.clone(),
            span,
            namespace: namespace.cloned(),
        };
        let (written, node) = (spot.written(), spot.node);
        let word = written.split(|c: char| !c.is_alphanumeric() && c != '_');
        let brackets = match written.chars().last() {
            Some(')') => Some(Brackets::Round(word.take(1).collect::<String>().into())),
            Some(']') => Some(Brackets::Square),
            Some('}') if !node.has_odd_key => Some(Brackets::Curly),
            _ => None,
        };
        let shape = match brackets {
            None => Shape::Atom(written.into()),
            Some(brackets)
                if brackets == Brackets::Square
                    || node.names.is_empty() && spot.items().len() > 0 =>
            {
                let items = spot.items().map(|item| Self::of(item, namespace));
                Shape::Items(brackets, Arc::new(items.collect()))
            }
            Some(brackets) => {
                let mut names: Vec<_> = node.names.iter().collect();
                names.sort_by_key(|(_, index)| **index);
                let fields = names.into_iter().map(|(name, index)| {
                    let item = spot.item(*index);
                    let field = Field {
                        key: origin(item.node.key.clone().unwrap_or(item.span())),
                        value: Self::of(item, namespace),
                    };
                    (name.clone(), field)
                });
                Shape::Fields(brackets, Arc::new(fields.collect()))
            }
        };
        Self {
            origin: origin(spot.span()),
            shape,
        }
    }

    /// A string that stands in this value's place.
    pub fn with_string(&self, text: &str) -> Self {
        Self {
            origin: self.origin.clone(),
            shape: Shape::Atom(quoted(text).into()),
        }
    }

    /// A struct that stands in this value's place, with this value as its one field.
    pub fn wrapped_as(&self, name: &str) -> Self {
        let field = Field {
            key: self.origin.clone(),
            value: self.clone(),
        };
        let fields = Fields::from([(name.into(), field)]);
        Self {
            origin: self.origin.clone(),
            shape: Shape::Fields(Brackets::Round("".into()), Arc::new(fields)),
        }
    }

    /// The same brackets, with nothing in them.
    pub fn emptied(&self) -> Self {
        let shape = match &self.shape {
            Shape::Atom(_) => self.shape.clone(),
            Shape::Fields(brackets, _) => Shape::Fields(brackets.clone(), Arc::default()),
            Shape::Items(brackets, _) => Shape::Items(brackets.clone(), Arc::default()),
        };
        Self {
            origin: self.origin.clone(),
            shape,
        }
    }

    /// Its text, if it is a string.
    pub fn string(&self) -> Option<String> {
        match &self.shape {
            Shape::Atom(written) => ron::from_str(written).ok(),
            _ => None,
        }
    }

    /// All the strings in it, at any depth, but for keys.
    pub fn strings(&self) -> Vec<String> {
        match &self.shape {
            Shape::Atom(_) => Vec::from_iter(self.string()),
            Shape::Fields(_, fields) => (fields.values())
                .flat_map(|field| field.value.strings())
                .collect(),
            Shape::Items(_, items) => items.iter().flat_map(Self::strings).collect(),
        }
    }

    pub fn is_map(&self) -> bool {
        matches!(self.shape, Shape::Fields(Brackets::Curly, _))
    }

    pub fn fields(&self) -> Option<&Fields> {
        match &self.shape {
            Shape::Fields(_, fields) => Some(fields),
            _ => None,
        }
    }

    pub fn fields_mut(&mut self) -> Option<&mut Fields> {
        match &mut self.shape {
            Shape::Fields(_, fields) => Some(Arc::make_mut(fields)),
            _ => None,
        }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        Some(&self.fields()?.get(name)?.value)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.get(name)?;
        Some(&mut self.fields_mut()?.get_mut(name)?.value)
    }

    /// Removes a field, and gives its value.
    pub fn take(&mut self, name: &str) -> Option<Self> {
        self.get(name)?;
        Some(self.fields_mut()?.shift_remove(name)?.value)
    }

    /// Its items, if it is a list in square brackets.
    pub fn list(&self) -> Option<&[Self]> {
        match &self.shape {
            Shape::Items(Brackets::Square, items) => Some(items),
            _ => None,
        }
    }

    /// The items of a list or of a tuple.
    pub fn items_mut(&mut self) -> Option<&mut Vec<Self>> {
        match &mut self.shape {
            Shape::Items(_, items) => Some(Arc::make_mut(items)),
            _ => None,
        }
    }

    pub fn mark(&self, problem: Problem) -> Problem {
        problem.at_origin(&self.origin)
    }

    /// A copy in which `replace` has been asked about each atom. `None` if it replaced none.
    pub fn rewritten(&self, replace: &impl Fn(&Self) -> Option<Self>) -> Option<Self> {
        let mut copy: Option<Self> = None;
        match &self.shape {
            Shape::Atom(_) => return replace(self),
            Shape::Fields(_, fields) => {
                for (index, field) in fields.values().enumerate() {
                    if let Some(new) = field.value.rewritten(replace) {
                        copy.get_or_insert_with(|| self.clone()).fields_mut()?[index].value = new;
                    }
                }
            }
            Shape::Items(_, items) => {
                for (index, item) in items.iter().enumerate() {
                    if let Some(new) = item.rewritten(replace) {
                        copy.get_or_insert_with(|| self.clone()).items_mut()?[index] = new;
                    }
                }
            }
        }
        copy
    }
}
