//! The rules, through the connector.

mod deals;
mod moves;
mod properties;
#[path = "../support/mod.rs"]
mod support;
mod traces;
