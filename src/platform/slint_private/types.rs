//! What interpreted markup exports, and the files that it is made from.

use i_slint_compiler::parser::SyntaxKind;
use std::collections::BTreeMap;
use std::path::PathBuf;

use i_slint_compiler::EmbedResourcesKind;
use i_slint_compiler::langtype::Type;
use i_slint_compiler::object_tree::PropertyVisibility;
use i_slint_core::InternalToken;
use slint::{Model, ModelRc, VecModel};
use slint_interpreter::{
    CompilationResult, Compiler, ComponentDefinition, Value, default_value_for_struct_field,
};

/// The one struct that markup may add fields to, because the backend only ever passes whole lists of it.
const OPEN_STRUCT: &str = "Look";

/// Without this, `files_of` leaves out the pictures.
pub fn list_pictures_too(compiler: &mut Compiler) {
    compiler.compiler_configuration(InternalToken).embed_resources = EmbedResourcesKind::ListAllResources;
}

pub fn files_of(markup: &CompilationResult) -> &[PathBuf] {
    markup.watch_paths(InternalToken)
}

/// A property, a callback or a function.
pub struct Member {
    kind: Type,
    visibility: PropertyVisibility,
}

/// The exported members, keyed by their global's name (empty for the window itself) and their own name.
pub fn members_of(window: &ComponentDefinition) -> BTreeMap<(String, String), Member> {
    let mut members: Vec<_> =
        window.properties_and_callbacks().map(|member| (String::new(), member)).collect();
    for global in window.globals() {
        let own = window.global_properties_and_callbacks(&global).into_iter().flatten();
        members.extend(own.map(|member| (global.clone(), member)));
    }
    let entry = |(global, (name, (kind, visibility)))| ((global, name), Member { kind, visibility });
    members.into_iter().map(entry).collect()
}

impl Member {
    /// `None` if this matches `needed`. Otherwise the name of the struct or enum that differs, or else an empty string.
    pub fn difference_from(&self, needed: &Self) -> Option<String> {
        let is_hidden = self.visibility != needed.visibility && self.visibility != PropertyVisibility::InOut;
        if is_hidden { Some(String::new()) } else { difference(&self.kind, &needed.kind) }
    }

    /// Gives each `Look` in a list exactly the fields that the loaded markup declares, with defaults for missing ones.
    pub fn complete(&self, value: Value) -> Value {
        let (Type::Array(item), Value::Model(rows)) = (&self.kind, &value) else { return value };
        let Type::Struct(look) = &**item else { return value };
        if item.to_string() != OPEN_STRUCT {
            return value;
        }
        let completed = rows.iter().map(|row| {
            let given =
                |name: &str| if let Value::Struct(row) = &row { row.get_field(name).cloned() } else { None };
            let field = |name: &_| given(name).unwrap_or_else(|| default_value_for_struct_field(look, name));
            Value::Struct(look.fields.keys().map(|name| (name.to_string(), field(name))).collect())
        });
        Value::Model(ModelRc::new(completed.collect::<VecModel<_>>()))
    }
}

fn difference(found: &Type, needed: &Type) -> Option<String> {
    let first_of = |found: Vec<&Type>, needed: Vec<&Type>| {
        let same_count = found.len() == needed.len();
        found
            .into_iter()
            .zip(needed)
            .find_map(|(found, needed)| difference(found, needed))
            .or((!same_count).then(String::new))
    };
    match (found, needed) {
        (Type::Array(found), Type::Array(needed)) => difference(found, needed),
        (Type::Callback(found), Type::Callback(needed)) | (Type::Function(found), Type::Function(needed)) => {
            first_of(
                found.args.iter().chain([&found.return_type]).collect(),
                needed.args.iter().chain([&needed.return_type]).collect(),
            )
        }
        (Type::Struct(found), Type::Struct(fields)) => {
            let name = needed.to_string();
            let shared = fields.fields.keys().filter_map(|field| found.fields.get(field)).collect();
            let has_more = found.fields.len() > fields.fields.len() && name != OPEN_STRUCT;
            let is_renamed = fields.fields.keys().any(|field| !found.fields.contains_key(field));
            match first_of(shared, fields.fields.values().collect()) {
                Some(inner) if !inner.is_empty() && !is_renamed => Some(inner),
                other => (other.is_some() || has_more).then_some(name),
            }
        }
        (Type::Enumeration(found), Type::Enumeration(needed)) => {
            (found.name != needed.name || found.values != needed.values).then(|| needed.name.to_string())
        }
        _ => (found != needed).then(String::new),
    }
}

/// Each name in the source that a `:` or a `<=>` follows, with its offset. Comments and strings have none.
pub fn properties_set_in(source: &str) -> Vec<(String, usize)> {
    let mut tokens = i_slint_compiler::lexer::lex(source);
    tokens.retain(|token| !matches!(token.kind, SyntaxKind::Whitespace | SyntaxKind::Comment));
    let bindings = tokens.windows(2).filter(|pair| {
        pair[0].kind == SyntaxKind::Identifier
            && matches!(pair[1].kind, SyntaxKind::Colon | SyntaxKind::DoubleArrow)
    });
    bindings.map(|pair| (pair[0].text.replace('_', "-"), pair[0].offset)).collect()
}
