//! `#[derive(Described)]`, for the `content` crate. It reads the same attributes as serde does, and the doc comments.
//! A JSON Schema would lose what a form of RON needs: the order of fields, and tuples and maps apart from lists and structs.
//!
//! | Attribute | On | Means |
//! | --- | --- | --- |
//! | `#[form(names = Of(Model))]` | A field | Its text is one of these `Names`. |
//! | `#[form(inline)]` | A field | It is shown in the heading of its struct. |
//! | `#[form(fixed)]` | A field | A form doesn't change it. |
//! | `#[form(blank = "(...)")]` | A struct | What a new one begins as. |

use proc_macro2::TokenStream;
use quote::quote;
use syn::{
    Attribute, Data, DeriveInput, Expr, Field, Fields, LitStr, Meta, Result, Token,
    parse_macro_input,
};

#[proc_macro_derive(Described, attributes(form))]
pub fn described(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let name = &input.ident;
    let schema = schema(&input).unwrap_or_else(syn::Error::into_compile_error);
    quote! {
        impl crate::schema::Described for #name {
            fn schema() -> crate::schema::Schema {
                use crate::schema::*;
                #schema
            }
        }
    }
    .into()
}

#[derive(Default)]
struct Options {
    doc: String,
    /// With the function that gives it, if that isn't `Default::default`.
    default: Option<Option<syn::Path>>,
    rename: Option<String>,
    is_skipped: bool,
    names: Option<Expr>,
    is_inline: bool,
    is_fixed: bool,
    blank: Option<LitStr>,
}

impl Options {
    fn of(attributes: &[Attribute]) -> Result<Self> {
        let mut options = Self::default();
        for attribute in attributes {
            if let Meta::NameValue(pair) = &attribute.meta
                && let Expr::Lit(syn::ExprLit {
                    lit: syn::Lit::Str(line),
                    ..
                }) = &pair.value
                && pair.path.is_ident("doc")
            {
                options.doc += &line.value();
            } else if attribute.path().is_ident("serde") || attribute.path().is_ident("form") {
                attribute.parse_nested_meta(|meta| options.take(&meta))?;
            }
        }
        options.doc = options.doc.trim().into();
        Ok(options)
    }

    fn take(&mut self, meta: &syn::meta::ParseNestedMeta) -> Result<()> {
        let text = || meta.value()?.parse::<LitStr>();
        match meta.path.require_ident()?.to_string().as_str() {
            "default" if meta.input.peek(Token![=]) => self.default = Some(Some(text()?.parse()?)),
            "default" => self.default = Some(None),
            "rename" => self.rename = Some(text()?.value()),
            "skip" => self.is_skipped = true,
            "deny_unknown_fields" => {}
            "deserialize_with" => _ = text()?,
            "names" => self.names = Some(meta.value()?.parse()?),
            "inline" => self.is_inline = true,
            "fixed" => self.is_fixed = true,
            "blank" => self.blank = Some(text()?),
            _ => return Err(meta.error("forms don't know this attribute")),
        }
        Ok(())
    }
}

fn schema(input: &DeriveInput) -> Result<TokenStream> {
    let options = Options::of(&input.attrs)?;
    match &input.data {
        Data::Struct(record) => {
            let usual = options
                .default
                .is_some()
                .then(|| quote!(let usual = Self::default();));
            let shape = shape(&record.fields, &options)?;
            Ok(quote!(#usual #shape))
        }
        Data::Enum(choice) => {
            let mut variants = Vec::new();
            for variant in &choice.variants {
                let own = Options::of(&variant.attrs)?;
                if !own.is_skipped {
                    let (name, doc, holds) = (
                        variant.ident.to_string(),
                        &own.doc,
                        shape(&variant.fields, &own)?,
                    );
                    variants.push(quote!(Variant { name: #name, doc: #doc, holds: #holds }));
                }
            }
            Ok(quote!(Schema::Enum(vec![#(#variants),*])))
        }
        Data::Union(_) => Err(syn::Error::new_spanned(input, "RON has no unions")),
    }
}

/// Of a struct or of a variant, whose options are `outer`.
fn shape(fields: &Fields, outer: &Options) -> Result<TokenStream> {
    let mut all = Vec::new();
    for field in fields {
        let options = Options::of(&field.attrs)?;
        if !options.is_skipped {
            all.push(member(field, &options, outer));
        }
    }
    let blank = outer
        .blank
        .as_ref()
        .map_or(quote!(None), |text| quote!(Some(#text)));
    Ok(match fields {
        Fields::Named(_) => quote!(Schema::Struct(vec![#(#all),*], #blank)),
        _ => quote!(Schema::Tuple(vec![#(#all),*])),
    })
}

fn member(field: &Field, options: &Options, outer: &Options) -> TokenStream {
    let Options {
        doc,
        is_inline,
        is_fixed,
        ..
    } = options;
    let held = &field.ty;
    let schema = match &options.names {
        Some(names) => quote!({
            #[allow(unused_imports)]
            use crate::ids::Referent::*;
            <#held as Described>::schema().naming(Names::#names)
        }),
        None => quote!(Schema::Later(<#held>::schema)),
    };
    let Some(ident) = &field.ident else {
        return schema;
    };
    let name = options.rename.clone().unwrap_or_else(|| ident.to_string());
    let default = match (&options.default, &outer.default) {
        (Some(Some(function)), _) => quote!(Fallback::of(&#function())),
        (Some(None), _) => quote!(Fallback::of(&<#held>::default())),
        (None, Some(_)) => quote!(Fallback::of(&usual.#ident)),
        (None, None) => quote!(Fallback::Required),
    };
    quote!(Field { name: #name, doc: #doc, schema: #schema, default: #default, is_inline: #is_inline, is_fixed: #is_fixed })
}
