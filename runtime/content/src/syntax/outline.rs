//! Where each value of a RON file stands, so that a problem found later can point at it.

use std::collections::BTreeMap;
use std::ops::Range;

use ron2::ast::{Expr, StructBody, StructField};

use super::errors;
use crate::diagnostics::problem::Problem;
use crate::limits;

/// A problem, and the bytes of the text that it is about.
pub(crate) type SpannedProblem = (Problem, Range<usize>);

#[derive(Debug, Default)]
pub(crate) struct Node {
    pub span: Range<usize>,
    /// The field name or map key in front of this value.
    pub key: Option<Range<usize>>,
    /// `span`, with the key and any `Some(...)`.
    pub extent: Range<usize>,
    pub children: Vec<Node>,
    pub names: BTreeMap<String, usize>,
    /// Whether it is a map with a key that isn't text. That entry is not among `children`.
    pub has_odd_key: bool,
}

impl Node {
    /// The outline of `text`, and each key that is given twice, which serde would let through.
    pub fn of(text: &str) -> Result<(Self, Vec<SpannedProblem>), SpannedProblem> {
        let excess = (text.match_indices(',').nth(limits::COMMAS))
            .or_else(|| text.match_indices(['(', '[', '{']).nth(limits::COMMAS));
        if let Some((offset, _)) = excess {
            let message = format!("this file has more than {} values", limits::COMMAS);
            return Err((Problem::error(message).help("split it up"), offset..offset));
        }
        let legible = without_bare_points(text);
        let document = ron2::ast::parse_document(&legible)
            .map_err(|error| errors::explain_syntax(&error, range(error.span()), text))?;
        let value = document.value.ok_or_else(|| {
            let help = if text.contains('\r') && !text.contains('\n') {
                "a lone CR doesn't end a `//` comment: save the file with LF or CRLF line endings"
            } else {
                "a room or a manifest is `( ... )`, and a script is `[ ... ]`"
            };
            (Problem::error("this file holds no value").help(help), 0..0)
        })?;
        let mut survey = OutlineBuilder {
            text,
            slips: Vec::new(),
        };
        Ok((survey.node(&value), survey.slips))
    }

    /// The innermost value whose text, with its key, covers `span`.
    pub fn around(&self, span: &Range<usize>) -> &Self {
        let next = self.children.partition_point(|c| c.span.end < span.end);
        match self.children.get(next) {
            Some(child) if child.key.as_ref().unwrap_or(&child.span).start <= span.start => {
                child.around(span)
            }
            _ => self,
        }
    }
}

fn range(span: &ron2::error::Span) -> Range<usize> {
    span.start_offset..span.end_offset
}

/// `1.` and `.5` are numbers in RON, but not to `ron2`. It is shown a zero in place of such a
/// point, which keeps every position; values are always read from the true text.
fn without_bare_points(text: &str) -> String {
    let is_digit = |offset: usize| text.as_bytes().get(offset).is_some_and(u8::is_ascii_digit);
    let is_bare = |offset: usize| is_digit(offset.wrapping_sub(1)) != is_digit(offset + 1);
    (text.char_indices())
        .map(|(offset, c)| if c == '.' && is_bare(offset) { '0' } else { c })
        .collect()
}

struct OutlineBuilder<'a> {
    text: &'a str,
    slips: Vec<SpannedProblem>,
}

impl OutlineBuilder<'_> {
    fn node(&mut self, expr: &Expr) -> Node {
        let mut node = Node {
            span: range(expr.span()),
            extent: range(expr.span()),
            ..Node::default()
        };
        match expr {
            Expr::Seq(list) => node.children = self.all(list.items.iter().map(|item| &item.expr)),
            Expr::Tuple(tuple) => node.children = self.all(tuple.elements.iter().map(|e| &e.expr)),
            Expr::AnonStruct(record) => self.add_fields(&mut node, &record.fields),
            Expr::Struct(named) => match &named.body {
                Some(StructBody::Fields(body)) => self.add_fields(&mut node, &body.fields),
                Some(StructBody::Tuple(body)) => {
                    node.children = self.all(body.elements.iter().map(|e| &e.expr));
                }
                None => {}
            },
            Expr::Map(map) => {
                for entry in &map.entries {
                    let key = range(entry.key.span());
                    // A key that isn't text is refused when the map is read.
                    match ron::from_str(&self.text[key.clone()]) {
                        Ok(name) => self.add_named(&mut node, name, key, &entry.value),
                        Err(_) => node.has_odd_key = true,
                    }
                }
            }
            Expr::Option(option) => {
                if let Some(some) = &option.value {
                    return Node {
                        extent: node.extent,
                        ..self.node(&some.expr)
                    };
                }
            }
            _ => {}
        }
        node
    }

    fn all<'e>(&mut self, values: impl Iterator<Item = &'e Expr<'e>>) -> Vec<Node> {
        values.map(|value| self.node(value)).collect()
    }

    fn add_fields(&mut self, node: &mut Node, fields: &[StructField]) {
        for StructField { name, value, .. } in fields {
            self.add_named(node, name.name.to_string(), range(&name.span), value);
        }
    }

    fn add_named(&mut self, node: &mut Node, name: String, key: Range<usize>, value: &Expr) {
        if node.names.contains_key(&name) {
            let problem = Problem::error(format!("`{name}` is given twice")).help("remove one");
            self.slips.push((problem, key.clone()));
        }
        node.names.insert(name, node.children.len());
        node.children.push(Node {
            extent: key.start..value.span().end_offset,
            key: Some(key),
            ..self.node(value)
        });
    }
}
