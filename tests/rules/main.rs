//! The rules, through the connector.

mod deals;
mod moves;
mod properties;
mod traces;
